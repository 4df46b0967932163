{% set footer_form = prefixed_table('prestashop', 'emailsubscription', is_optional=true) %}

with

answers as (

    -- The box on an account or at checkout. `optin` is about partners' offers, and does not count.
    select
        {{ as_text(comparable_address('email'), 255) }} as email,
        is_guest = 0 as is_account,
        newsletter = 1 as has_agreed

    from {{ prefixed_table('prestashop', 'customer') }}
    where deleted = 0

    {% if columns_of(footer_form) %}
        union all

        select
            {{ as_text(comparable_address('email'), 255) }} as email,
            false as is_account,
            active = 1 as has_agreed

        from {{ footer_form }}
    {% endif %}

)

-- An account's page changes that row alone, so where there is an account it decides.
select email

from answers
group by email
having coalesce(min(case when is_account then has_agreed end), max(has_agreed))
