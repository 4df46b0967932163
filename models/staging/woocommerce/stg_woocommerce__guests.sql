{{ config(materialized='table', meta={'primary_key': ['customer_id']}) }}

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
{% for part in ['first_name', 'last_name'] %}
    case when forgotten.customer_id is null then (
        {% if platform_setting('uses_hpos') %}
            select max({{ as_text('billing.' ~ part, 100) }}) from {{ prefixed_table('woocommerce', 'wc_order_addresses') }} as billing
            where billing.order_id = guests.order_id and billing.address_type = 'billing'
        {% else %}
            select max({{ as_text('billing.meta_value', 100) }}) from {{ prefixed_table('woocommerce', 'postmeta') }} as billing
            where billing.post_id = guests.order_id and billing.meta_key = '_billing_{{ part }}'
        {% endif %}
    ) end as {{ part }},
{% endfor %}
    guests.order_id

from guests
left join {{ ref('stg_ledger__forgotten') }} as forgotten on guests.customer_id = forgotten.customer_id
