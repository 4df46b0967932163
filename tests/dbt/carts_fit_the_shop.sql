{{ config(enabled='cart' in kinds_in_use() and not platform_has_carts(), severity='warn') }}

-- Nobody is reminded of these lines, or with no button.
select
    carts.customer_id,
    carts.item_id,
    case
        when customers.customer_id is null then 'no customer has this id'
        when items.item_id is null then 'no item has this id'
        else 'the url does not start with https://'
    end as problem

from {{ ref('input_carts') }} as carts
left join {{ ref('shop_customers') }} as customers on carts.customer_id = customers.customer_id
left join {{ ref('shop_items') }} as items on carts.item_id = items.item_id
where
    carts.customer_id is not null
    and carts.updated_at > {{ today(-3) }}
    and (customers.customer_id is null or items.item_id is null or not {{ matches('carts.url', '^(https?://|$)') }})
