{{ config(materialized='table', meta={'primary_key': ['customer_id']}) }}

{% set uses_hpos = platform_setting('uses_hpos') %}

with

guests as (

    select
        customer_id,
        max(order_id) as order_id

    from {{ ref('stg_woocommerce__orders') }}
    where customer_id like 'guest-%' and status <> 'checkout-draft'
    group by customer_id

)

-- The address stays in the shop's own tables.
select
    guests.customer_id,
    {% for part, key in {'first_name': '_billing_first_name', 'last_name': '_billing_last_name'}.items() %}
        (
            select max({{ as_text('billing.' ~ (part if uses_hpos else 'meta_value'), 100) }})
            from {{ prefixed_table('woocommerce', 'wc_order_addresses' if uses_hpos else 'postmeta') }} as billing
            where
                forgotten.customer_id is null
                and billing.{{ 'order_id' if uses_hpos else 'post_id' }} = guests.order_id
                and {{ "billing.address_type = 'billing'" if uses_hpos else "meta_key = '" ~ key ~ "'" }}
        ) as {{ part }},
    {% endfor %}
    guests.order_id

from guests
left join {{ ref('stg_ledger__forgotten') }} as forgotten on guests.customer_id = forgotten.customer_id
