{{ config(meta={
    'primary_key': ['customer_id', 'is_practice', 'steps_back'],
    'batched_by': 'customer_rfm.customer_id',
    'indexed_by': [['item_number', 'last_bought_at']],
}) }}

{# A bound on the work that a wholesale buyer makes. #}
{% set items_per_customer = 1000 %}

-- depends_on: {{ ref('customer_rfm') }}

with

numbered as (

    select
        bought.customer_id,
        bought.is_practice,
        bought.item_id,
        items.item_number,
        bought.last_bought_at,
        -- Within one basket, the order of the lines tells what was picked together.
        row_number() over (
            partition by bought.customer_id, bought.is_practice
            order by bought.last_bought_at desc, bought.last_purchase_id desc
        ) as steps_back

    from {{ ref('known_items') }} as bought
    {{ then_join() }} {{ ref('item_trend') }} as items
        on bought.item_id = items.item_id and bought.is_practice = items.is_practice

)

select
    customer_id,
    is_practice,
    item_id,
    item_number,
    last_bought_at,
    -- MySQL's row numbers are unsigned, and would overflow in a subtraction.
    {{ as_integer('steps_back') }} as steps_back

from numbered
where steps_back <= {{ items_per_customer }}
