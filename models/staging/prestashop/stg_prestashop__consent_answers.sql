{% set footer_form = prefixed_table('prestashop', 'emailsubscription', is_optional=true) %}
{% set customers = prefixed_table('prestashop', 'customer') %}

with

answers as (

    -- The box on an account or at checkout. `optin` is about partners' offers, and does not count.
    select
        {{ as_text(comparable_address('email'), 255) }} as email,
        case when is_guest = 0 then 'account' else 'guest' end as place,
        {{ as_integer('id_customer') }} as record_id,
        newsletter = 1 as has_agreed,
        -- Ticking the box again is not dated.
        {{ optional_time(columns_of(customers), 'newsletter_date_add') }} as ticked_at,
        {{ optional_time(columns_of(customers), 'date_upd') }} as changed_at,
        id_lang

    from {{ customers }} as shop
    where deleted = 0

    {% if columns_of(footer_form) %}
        union all

        select
            {{ as_text(comparable_address('email'), 255) }} as email,
            'footer' as place,
            {{ as_integer(optional(columns_of(footer_form), 'id')) }} as record_id,
            active = 1 as has_agreed,
            {{ optional_time(columns_of(footer_form), 'newsletter_date_add') }} as ticked_at,
            null as changed_at,
            {{ as_integer(optional(columns_of(footer_form), 'id_lang')) }} as id_lang

        from {{ footer_form }} as shop
    {% endif %}

)

select
    email,
    place,
    record_id,
    has_agreed,
    -- The box goes by the shop's clock. The footer's form, even for an account, goes by the server's, which is often
    -- UTC. The earlier reading counts, as a yes must not pass for later than a no.
    least(ticked_at, {{ in_shop_time('ticked_at') }}) as ticked_at,
    changed_at,
    id_lang

from answers
