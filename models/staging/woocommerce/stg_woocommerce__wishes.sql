{{ config(enabled=setting('shop') == 'woocommerce' and uses('wishes')) }}

{% set yith = prefixed_table('woocommerce', 'yith_wcwl', is_optional=true) %}
{% set ti = prefixed_table('woocommerce', 'tinvwl_items', is_optional=true) %}

with

of_accounts as (

    select
        account_id,
        coalesce(nullif(variation_id, 0), item_id) as post_id,
        {{ as_timestamp('null') }} as wanted_at

    from {{ ref('stg_woocommerce__account_carts') }}
    where not is_in_session

    {% if columns_of(yith) %}
        union all

        select
            user_id as account_id,
            prod_id as post_id,
            {{ on_shop_clock(columns_of(yith), 'dateadded') }} as wanted_at

        from {{ yith }} as shop
    {% endif %}

    {% if columns_of(ti) %}
        union all

        select
            author as account_id,
            coalesce(nullif(variation_id, 0), product_id) as post_id,
            {{ timestamp_or_null('date') }} as wanted_at

        from {{ ti }}
    {% endif %}

)

select
    {{ as_text('accounts.id', 22) }} as customer_id,
    {{ as_integer("case when posts.post_type = 'product' then posts.id else posts.post_parent end") }} as item_id,
    {{ id_text("case when posts.post_type <> 'product' then posts.id end") }} as variant_id,
    of_accounts.wanted_at

from of_accounts
{{ then_join() }} {{ prefixed_table('woocommerce', 'users') }} as accounts on of_accounts.account_id = accounts.id
{{ then_join() }} {{ prefixed_table('woocommerce', 'posts') }} as posts
    on posts.id = {{ original_of('of_accounts.post_id') }}
where posts.post_type in ('product', 'product_variation')

union distinct

select
    order_lines.customer_id,
    order_lines.item_id,
    order_lines.variant_id,
    order_lines.purchased_at as wanted_at

from {{ ref('stg_woocommerce__order_lines') }} as order_lines
{{ then_join() }} {{ ref('stg_woocommerce__checkouts') }} as checkouts on order_lines.order_id = checkouts.order_id
where
    order_lines.is_cancelled
    and order_lines.purchased_at >= {{ today(-90) }}
    and order_lines.customer_id is not null
    and order_lines.item_id is not null
    and checkouts.is_cart
