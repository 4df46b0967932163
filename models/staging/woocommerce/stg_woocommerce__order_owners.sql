with

billing as (

    {% if platform_setting('uses_hpos') %}
        select
            id as order_id,
            customer_id as account_id,
            billing_email as email

        from {{ prefixed_table('woocommerce', 'wc_orders') }}
    {% else %}
        select
            orders.id as order_id,
            {{ as_integer(number_or_null('account.meta_value')) }} as account_id,
            email.meta_value as email

        from {{ prefixed_table('woocommerce', 'posts') }} as orders
        left join {{ prefixed_table('woocommerce', 'postmeta') }} as account
            on orders.id = account.post_id and account.meta_key = '_customer_user'
        left join {{ prefixed_table('woocommerce', 'postmeta') }} as email
            on orders.id = email.post_id and email.meta_key = '_billing_email'
    {% endif %}

),

accounts_by_address as (

    select
        {{ guest_id('user_email') }} as guest_id,
        min(id) as account_id

    from {{ prefixed_table('woocommerce', 'users') }}
    group by 1

)

select
    billing.order_id,
    accounts.id as account_id,
    {{ as_text('billing.email', 320) }} as email,
    coalesce(
        {{ as_text('accounts.id', 22) }},
        {{ as_text('same_address.account_id', 22) }},
        {{ guest_id('billing.email') }}
    ) as customer_id

from billing
left join {{ prefixed_table('woocommerce', 'users') }} as accounts on billing.account_id = accounts.id
left join accounts_by_address as same_address
    on same_address.guest_id = case when accounts.id is null then {{ guest_id('billing.email') }} end
