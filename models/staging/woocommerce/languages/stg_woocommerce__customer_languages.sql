{{ config(materialized='table', meta={'primary_key': ['customer_id']}) }}

{% set plugin, uses_hpos = platform_setting('translation_plugin'), platform_setting('uses_hpos') %}

with

order_languages as (

    {% if plugin == 'wpml' %}
        select
            {{ 'order_id' if uses_hpos else 'post_id' }} as order_id,  -- noqa: AL09
            {{ wordpress_language('meta_value') }} as language

        from {{ prefixed_table('woocommerce', 'wc_orders_meta' if uses_hpos else 'postmeta') }}
        where meta_key = 'wpml_language'
    {% else %}
        select
            object_id as order_id,
            coalesce(locale, code) as language

        from {{ ref('stg_woocommerce__object_languages') }}
        where kind = 'post'
    {% endif %}

),

ordered as (

    select
        orders.customer_id,
        order_languages.language,
        row_number() over (
            partition by orders.customer_id order by orders.created_at desc, orders.order_id desc
        ) as place

    from order_languages
    inner join {{ ref('stg_woocommerce__orders') }} as orders on order_languages.order_id = orders.order_id
    where orders.customer_id is not null and order_languages.language is not null

)

select
    customer_id,
    language

from ordered
where place = 1
