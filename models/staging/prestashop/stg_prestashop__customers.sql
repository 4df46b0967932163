{% set consent = columns_of(ref('stg_prestashop__consent')) %}
{% set times = ['signed_up_at', 'consented_at', 'consent_changed_at'] %}
{% set customers = prefixed_table('prestashop', 'customer') %}

with

merged as (

    select
        customer_id,
        max(id_customer) as latest_id,
        min(is_guest) as is_guest,
        max(is_enabled) as is_enabled

    from {{ ref('stg_prestashop__people') }}
    group by customer_id

),

subscribers as (

    select
        {% for name in times %}
            max({{ optional_time(consent, name) }}) as {{ name }},
        {% endfor %}
        {{ guest_id('email') }} as guest_id

    from {{ ref('stg_prestashop__consent') }} as shop
    group by guest_id

),

footer_only as (

    select
        email,
        max(id_lang) as id_lang

    from {{ ref('stg_prestashop__consent_answers') }}
    group by email
    having count(case when place <> 'footer' then 1 end) = 0

),

people as (

    select
        {{ as_integer('merged.customer_id') }} as customer_id,
        {{ as_text("concat_ws(' ', shop.firstname, shop.lastname)") }} as name,
        {{ as_text('shop.email', 255) }} as email,
        {{ as_text('shop.firstname') }} as first_name,
        shop.id_lang,
        merged.is_enabled,
        merged.is_guest,
        shop.id_default_group as group_id,
        {{ optional_time(columns_of(customers), 'newsletter_date_add') }} is not null as has_ever_ticked

    from merged
    inner join {{ customers }} as shop on merged.latest_id = shop.id_customer

    union all

    select
        {{ guest_number('email') }} as customer_id,
        null as name,
        email,
        null as first_name,
        id_lang,
        true as is_enabled,
        1 as is_guest,
        null as group_id,
        true as has_ever_ticked

    from footer_only
    -- The address of a customer who was deleted keeps that row, and gets no mail.
    where
        {{ guest_id('email') }} not in (
            select {{ guest_id('deleted.email') }} from {{ customers }} as deleted
            where deleted.deleted = 1 and {{ guest_id('deleted.email') }} is not null
        )
        and {{ guest_id('email') }} is not null

)

select
    people.customer_id,
    people.name,
    people.email,
    people.is_enabled and subscribers.guest_id is not null as is_active,
    people.first_name,
    languages.language,
    {% for name in times %}
        subscribers.{{ name }},
    {% endfor %}
    -- PrestaShop does not note when the box is unticked, so that outweighs any mailer's list.
    case
        when not people.is_enabled or (people.has_ever_ticked and subscribers.guest_id is null) then {{ for_ever() }}
    end as withdrawn_at,
    people.is_guest,
    people.group_id

from people
left join {{ ref('stg_prestashop__languages') }} as languages on people.id_lang = languages.id_lang
left join subscribers on subscribers.guest_id = {{ guest_id('people.email') }}
