{{ config(meta={'primary_key': ['item_id']}) }}

{# A bound on the work. #}
{% set latest_lines = 20000 %}

with

latest as (

    select
        purchase_id,
        order_id,
        item_id,
        quantity,
        amount

    from {{ ref('counted_purchases') }} as purchases
    where {{ is_sale('purchases') }} and not is_open and order_id is not null and item_id is not null
    order by purchased_at desc, purchase_id desc
    limit {{ latest_lines }}

),

in_orders as (

    select
        item_id,
        quantity,
        amount,
        row_number() over (partition by order_id order by purchase_id) as place,
        sum(amount) over (partition by order_id) - amount as others_amount,
        sum(sign(amount)) over (partition by order_id) - sign(amount) as other_paid_lines

    from latest

)

select
    item_id,
    count(*) as orders,
    {{ ratio('count(*)', 'sum(count(case when place = 1 then 1 end)) over ()') }} as share_of_orders,
    {{ ratio('count(case when other_paid_lines = 0 then 1 end)', 'count(*)') }} as share_alone,
    {{ ratio('count(case when quantity > 1 then 1 end)', 'count(*)') }} as share_in_numbers,
    {{ ratio(ratio('sum(amount)', 'count(*)'), ratio('sum(others_amount)', 'sum(other_paid_lines)')) }}
        as amount_against_others

from in_orders
group by item_id
