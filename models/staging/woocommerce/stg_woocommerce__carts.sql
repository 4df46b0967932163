{{ config(enabled=setting('shop') == 'woocommerce' and uses('carts')) }}

{% set item_meta = prefixed_table('woocommerce', 'woocommerce_order_itemmeta') %}

with

recent_orders as (

    -- `distinct` has MySQL find these few orders first, and look up the rest for them alone.
    select distinct * from {{ ref('stg_woocommerce__checkouts') }}
    where updated_at_utc >= {{ today(-7) }}

),

steps as (

    select
        owners.customer_id,
        orders.order_id,
        null as account_id,
        orders.is_cart,
        case when not orders.is_draft then nullif({{ as_text('orders.order_key', 100) }}, '') end as order_key,
        orders.acted_at_utc,
        orders.updated_at_utc

    from recent_orders as orders
    {{ then_join() }} {{ ref('stg_woocommerce__order_owners') }} as owners on orders.order_id = owners.order_id
    left join {{ ref('stg_woocommerce__sessions') }} as sessions on owners.account_id = sessions.account_id
    -- A draft is a copy of the cart, and a session has the cart as it is now.
    where not orders.is_draft or sessions.account_id is null

    union all

    select
        {{ as_text('account_id', 22) }} as customer_id,
        null as order_id,
        account_id,
        true as is_cart,
        null as order_key,
        acted_at_utc,
        updated_at_utc

    from {{ ref('stg_woocommerce__sessions') }}
    where acted_at_utc >= {{ today(-7) }}

),

session_lines as (

    select distinct * from {{ ref('stg_woocommerce__account_carts') }}
    where is_in_session

),

ranked as (

    -- An empty session hides no unpaid order, as some gateways empty the cart before they are paid.
    select
        steps.*,
        session_lines.item_id,
        session_lines.variation_id,
        rank() over (partition by steps.customer_id order by steps.acted_at_utc desc, steps.order_id desc) as place

    from steps
    left join session_lines on steps.account_id = session_lines.account_id
    where steps.customer_id is not null and (steps.order_id is not null or session_lines.item_id is not null)

),

cart_lines as (

    select
        ranked.customer_id,
        ranked.order_id,
        ranked.order_key,
        ranked.updated_at_utc,
        coalesce(ranked.item_id, {{ as_integer(number_or_null('product.meta_value')) }}) as item_id,
        coalesce(ranked.variation_id, {{ as_integer(number_or_null('variation.meta_value')) }}) as variation_id

    from ranked
    left join {{ prefixed_table('woocommerce', 'woocommerce_order_items') }} as items
        on ranked.order_id = items.order_id and items.order_item_type = 'line_item'
    left join {{ item_meta }} as product
        on items.order_item_id = product.order_item_id and product.meta_key = '_product_id'
    left join {{ item_meta }} as variation
        on items.order_item_id = variation.order_item_id and variation.meta_key = '_variation_id'
    where ranked.place = 1 and ranked.is_cart

)

select distinct
    cart_lines.customer_id,
    {{ original_of('cart_lines.item_id') }} as item_id,
    {{ id_text(original_of('nullif(cart_lines.variation_id, 0)')) }} as variant_id,
    {{ in_shop_time('cart_lines.updated_at_utc') }} as updated_at,
    case
        when settings.payment_url is null or cart_lines.order_key is null then settings.cart_url
        else concat(settings.payment_url, cart_lines.order_id, '&pay_for_order=true&key=', cart_lines.order_key)
    end as url

from cart_lines
cross join {{ ref('stg_woocommerce__settings') }} as settings
where cart_lines.item_id > 0
