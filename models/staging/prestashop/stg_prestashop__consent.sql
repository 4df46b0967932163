{% set footer_form = prefixed_table('prestashop', 'emailsubscription', is_optional=true) %}

-- The box on an account or at checkout. `optin` is about partners' offers, and does not count.
select {{ as_text('email', 255) }} as email

from {{ prefixed_table('prestashop', 'customer') }}
where newsletter = 1

{% if columns_of(footer_form) %}
    union all

    select {{ as_text('email', 255) }} as email

    from {{ footer_form }}
    where active = 1
{% endif %}
