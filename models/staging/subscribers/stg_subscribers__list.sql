{{ config(enabled=uses('subscribers')) }}

{% set subscribers = added_table('subscribers') %}
{% set columns = shop_columns(subscribers, ['email'], advice='run `sender load subscribers FILE`') %}
{% set status = 'lower(trim(' ~ as_text(optional(columns, 'status')) ~ '))'
    if 'status' in columns else "'subscribed'" %}
{% set listed_at = in_shop_time(optional_time(columns, 'listed_at')) %}
{# A mailer's times are often in another zone than the shop's, and a yes must not pass for later than a no. #}
{% set consented_at = add_seconds(optional_time(columns, 'consented_at'), -14 * 3600) %}

select
    {{ address_hash('spelling' if 'spelling' in columns else 'email') }} as spelling_hash,
    min({{ as_text('email', 320) }}) as email,
    {% for name in ['name', 'first_name', 'language'] %}
        min({{ as_text(optional(columns, name), 200) }}) as {{ name }},
    {% endfor %}
    -- Where an address stands twice, a no goes first, unless the yes was given after that was loaded.
    count(case when {{ status }} = 'subscribed' then 1 end) = count(*)
    or coalesce(
        max(case when {{ status }} = 'subscribed' then {{ consented_at }} end)
        > max(case when {{ status }} <> 'subscribed' then {{ listed_at }} end),
        false
    ) as is_subscribed,
    min({{ optional_time(columns, 'signed_up_at') }}) as signed_up_at,
    max({{ consented_at }}) as consented_at,
    max({{ listed_at }}) as listed_at,
    min(case when {{ optional_flag(columns, 'grows_old') }} then {{ optional_time(columns, 'listed_at') }} end)
        as ages_from_utc

from {{ subscribers }} as shop
where email is not null
group by 1
