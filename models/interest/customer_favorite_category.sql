{{ config(meta={'primary_key': ['customer_id']}) }}

with

top_categories as (

    select
        counts.customer_id,
        counts.category_number,
        counts.category,
        {% if setting('tie_break') == 'priority' %}
            (
                select min(listed.priority) from {{ ref('category_priority') }} as listed
                where {{ as_text('trim(listed.category)') }} = counts.category
            ) as place
        {% else %}
            {{ weekly_draw(['counts.customer_id', 'counts.category']) }} as place
        {% endif %}

    from {{ ref('customer_category_counts') }} as counts
    inner join {{ ref('interest') }} as interest
        on counts.customer_id = interest.customer_id and counts.purchase_count = interest.interest_record

),

ranked as (

    select
        customer_id,
        category_number,
        category,
        count(*) over (partition by customer_id) as tied_categories,
        -- Categories without a priority come last, and their numbers follow the alphabet.
        row_number() over (partition by customer_id order by place is null, place, category_number) as choice

    from top_categories

)

select
    customer_id,
    category,
    tied_categories,
    category_number

from ranked
where choice = 1
