{{ config(meta={'primary_key': ['customer_id']}) }}

{% set columns = category_columns() %}

with

counts as (

    select
        {% for column in columns %}
            count(case when item_categories.category_number = {{ loop.index }} then 1 end) as {{ column }},
        {% endfor %}
        purchases.customer_id

    from {{ ref('customer_consumption') }} as purchases
    inner join {{ ref('shop_item_categories') }} as item_categories on purchases.item_id = item_categories.item_id
    where purchases.is_purchase
    group by purchases.customer_id

)

select
    customers.customer_id{{ ',' if columns }}
{% for column in columns %}
    coalesce(counts.{{ column }}, 0) as {{ column }}{{ ',' if not loop.last }}
{% endfor %}

from {{ ref('shop_customers') }} as customers
left join counts on customers.customer_id = counts.customer_id
