{{ config(enabled=setting('shop') == 'shopify' and uses('carts')) }}

with

checkout_lines as (

    select
        *,
        rank() over (partition by customer_id order by created_at desc, checkout_id desc) as place

    from {{ ref('stg_shopify__checkout_lines') }}
    where created_at >= {{ today(-7) }}

),

buyers as (

    select
        {{ guest_id('email') }} as guest_id,
        max(created_at) as ordered_at

    from {{ exported('shopify_orders') }} as loaded
    where created_at >= {{ today(-7) }}
    group by 1

)

select distinct
    checkout_lines.customer_id,
    checkout_lines.item_id,
    checkout_lines.variant_id,
    checkout_lines.created_at as updated_at,
    -- Only the API has the link that restores a checkout.
    coalesce(checkout_lines.url, case when settings.shop_url is not null then concat(settings.shop_url, '/cart') end)
        as url

from checkout_lines
cross join {{ ref('stg_shopify__settings') }} as settings
left join buyers on checkout_lines.guest_id = buyers.guest_id
where
    checkout_lines.place = 1
    and checkout_lines.item_id is not null
    and coalesce(buyers.ordered_at < checkout_lines.created_at, true)
