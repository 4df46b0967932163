{{ config(meta={'primary_key': ['customer_id', 'is_practice']}) }}

with

favorites_at_the_cutoff as (

    select
        bought.customer_id,
        categories.category_number,
        row_number() over (
            partition by bought.customer_id order by sum(bought.purchase_count) desc, categories.category_number asc
        ) as place

    from {{ ref('practice_customers') }} as chosen
    inner join {{ ref('practice_items') }} as bought on chosen.customer_id = bought.customer_id
    inner join {{ ref('shop_item_categories') }} as categories on bought.item_id = categories.item_id
    where chosen.is_tried
    group by bought.customer_id, categories.category_number

)

select
    customer_id,
    false as is_practice,
    favorite_category_number

from {{ ref('mail_audience') }}
where ranking = 'affinity'

union all

select
    chosen.customer_id,
    true as is_practice,
    favorites.category_number as favorite_category_number

from {{ ref('practice_customers') }} as chosen
left join favorites_at_the_cutoff as favorites on chosen.customer_id = favorites.customer_id and favorites.place = 1
where chosen.is_tried
