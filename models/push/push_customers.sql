{{ config(materialized='view') }}

{# Only punctuation, or text with an address or a link in it. A reader must not be greeted with either. #}
{% set no_name = [
    '^[\\p{P}\\p{Z}\\s]+$',
    '[^ ]@[^ ]+[.][a-z]',
    '://|(^|[^a-z])www[.]',
    '[a-z0-9][.](com|net|org|info|biz|xyz|top|ru|cn)([^a-z]|$)|[a-z0-9][.][a-z]{2,}/',
] | join('|') %}
{% set first_name, name = "lower(coalesce(first_name, ''))", "lower(coalesce(name, ''))" %}

-- A view, so that the sender reads consent and address as they are at the push.
select
    {% for column in columns_of(ref('input_customers')) if column not in ['name', 'first_name'] %}
        {{ quoted(column) }},
    {% endfor %}
    case when not {{ matches(first_name, no_name) }} then first_name end as first_name,
    case
        when {{ matches(first_name, no_name) }} then null
        when {{ matches(name, no_name) }} then first_name
        else name
    end as name,
    {{ is_tracked('customers') }} and customer_id not in (
        -- A no under any of a person's other ids holds too.
        select people.person_id from {{ ref('shop_customers') }} as others
        inner join {{ ref('customer_people') }} as people on others.customer_id = people.linked_id
        where
            others.refuses_tracking
            and people.linked_id <> people.person_id
            and people.counts_until = {{ for_ever() }}
    ) as is_tracked,
    case
        when {{ is_marketplace_address('email') }} then 'marketplace'
        when {{ is_customer_in('never_mail', 'customers.customer_id') }} then 'never_mail'
    end as left_out_as

from {{ ref('input_customers') }} as customers
