-- An account's page changes that row alone, so where there is an account it decides.
select
    email,
    min(case when has_agreed then ticked_at end) as signed_up_at,
    max(case when has_agreed then ticked_at end) as consented_at,
    max(case when has_agreed then changed_at end) as consent_changed_at

from {{ ref('stg_prestashop__consent_answers') }}
group by email
having coalesce(min(case when place = 'account' then has_agreed end), max(has_agreed))
