{% set name_keys = ['first_name', 'last_name', 'billing_first_name', 'billing_last_name', 'locale'] %}
{% set consent = columns_of(ref('stg_woocommerce__consent')) %}
{% set times = ['signed_up_at', 'consented_at', 'consent_changed_at', 'withdrawn_at'] %}

with

account_names as (

    select
        {% for key in name_keys %}
            max(case when meta_key = '{{ key }}' then nullif({{ as_text('meta_value', 100) }}, '') end) as {{ key }},
        {% endfor %}
        user_id

    from {{ prefixed_table('woocommerce', 'usermeta') }}
    where meta_key in ('{{ name_keys | join("', '") }}')
    group by user_id

),

subscribers as (

    select
        {{ guest_id('email') }} as guest_id,
        min({{ as_text('email', 320) }}) as email,
        min({{ as_text('first_name', 100) }}) as first_name,
        min({{ as_text('last_name', 100) }}) as last_name,
        {% for name in times %}
            max({{ optional_time(consent, name) }}) as {{ name }},
        {% endfor %}
        min({{ as_text(optional(consent, 'language'), 35) }}) as language

    from {{ ref('stg_woocommerce__consent') }} as shop
    group by guest_id

),

people as (

    select
        {{ as_text('accounts.id', 22) }} as customer_id,
        {{ as_text('accounts.user_email', 320) }} as email,
        coalesce(names.first_name, names.billing_first_name) as first_name,
        coalesce(names.last_name, names.billing_last_name) as last_name,
        {{ wordpress_language('names.locale') }} as language,
        'account' as kind

    from {{ prefixed_table('woocommerce', 'users') }} as accounts
    left join account_names as names on accounts.id = names.user_id

    union all

    select
        guests.customer_id,
        (
            select min(owners.email) from {{ ref('stg_woocommerce__order_owners') }} as owners
            -- The order may have been given to somebody else since the build.
            where owners.order_id = guests.order_id and owners.customer_id = guests.customer_id
        ) as email,
        guests.first_name,
        guests.last_name,
        null as language,
        'guest' as kind

    from {{ ref('stg_woocommerce__guests') }} as guests

    union all

    select
        guest_id as customer_id,
        email,
        first_name,
        last_name,
        null as language,
        'subscriber' as kind

    from subscribers
    where
        guest_id not in (select guests.customer_id from {{ ref('stg_woocommerce__guests') }} as guests)
        and guest_id not in (
            select {{ guest_id('accounts.user_email') }} from {{ prefixed_table('woocommerce', 'users') }} as accounts
            where {{ guest_id('accounts.user_email') }} is not null
        )

)

select
    people.customer_id,
    trim(concat_ws(' ', people.first_name, people.last_name)) as name,
    people.email,
    subscribers.guest_id is not null and subscribers.withdrawn_at is null as is_active,
    people.first_name,
    coalesce(shopped_in.language, people.language, subscribers.language) as language,
    {% for name in times %}
        subscribers.{{ name }},
    {% endfor %}
    people.kind = 'guest' as is_guest,
    people.kind as account_kind

from people
left join subscribers on subscribers.guest_id = {{ guest_id('people.email') }}
left join {{ ref('stg_woocommerce__customer_languages') }} as shopped_in on people.customer_id = shopped_in.customer_id
