{% set value = number_or_null('meta.meta_value') %}

with

new_lines as (

    -- `distinct` has MySQL find these few lines first, and look up the rest for them alone.
    select distinct
        items.order_item_id,
        items.order_id

    from {{ prefixed_table('woocommerce', 'woocommerce_order_items') }} as items
    left join {{ ref('stg_woocommerce__order_lines') }} as built on items.order_item_id = built.purchase_id
    where items.order_item_type = 'line_item' and coalesce(built.is_cancelled, true)

)

select
    new_lines.order_item_id as purchase_id,
    {% for name, key in {'item_id': '_product_id', 'quantity': '_qty', 'amount': '_line_total'}.items() %}
        max(case
            when meta.meta_key = '{{ key }}' then {{ original_of(as_integer(value)) if name == 'item_id' else value }}
        end) as {{ name }},
    {% endfor %}
    min(owners.customer_id) as customer_id,
    min({{ in_shop_time(timestamp_or_null('orders.created_at_utc')) }}) as purchased_at

from new_lines
{{ then_join() }} {{ ref('stg_woocommerce__stored_orders') }} as orders on new_lines.order_id = orders.order_id
{{ then_join() }} {{ ref('stg_woocommerce__order_owners') }} as owners on new_lines.order_id = owners.order_id
{{ then_join() }} {{ prefixed_table('woocommerce', 'woocommerce_order_itemmeta') }} as meta
    on new_lines.order_item_id = meta.order_item_id and meta.meta_key in ('_product_id', '_qty', '_line_total')
where orders.payment <> 'void'
group by new_lines.order_item_id

union all

-- A build of the staging models alone may have read these since the marts were built.
select
    purchase_id,
    item_id,
    quantity,
    amount,
    customer_id,
    purchased_at

from {{ ref('stg_woocommerce__purchases') }}
where not is_cancelled and purchased_at > {{ today(-30) }}
