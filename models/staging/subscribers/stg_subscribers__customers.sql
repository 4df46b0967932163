{{ config(enabled=uses('subscribers')) }}

{% set own = own_table('customers') %}
{% set columns = shop_columns(own, ['customer_id', 'name', 'email']) %}
{% set id_kind = columns.get('customer_id', {}).get('kind') %}
{% set times = ['signed_up_at', 'consented_at', 'withdrawn_at'] %}
{% set further = columns | reject('in', ['customer_id', 'name', 'email', 'is_active', 'first_name', 'language'] + times)
    | list %}

with

customers as (

    select
        {{ as_integer('shop.customer_id') if id_kind == 'integer' else id_as_text('shop.customer_id', id_kind) }}
            as customer_id,
        {% for name in ['name', 'email', 'first_name', 'language'] %}
            {{ as_text(optional(columns, name)) }} as {{ name }},
        {% endfor %}
        {% for name in times %}
            {{ optional_time(columns, name) }} as {{ name }},
        {% endfor %}
        {% for name in further %}
            {{ passed_through(columns[name]) }} as {{ quoted(name) }},
        {% endfor %}
        {{ flag_or_null(columns, 'is_active') }} as has_agreed,
        {{ address_hash('shop.email') }} as spelling_hash

    from {{ own }} as shop

),

whole as (

    select min(listed_at) as listed_at from {{ ref('stg_subscribers__list') }}

),

-- A no in the shop outlasts the shop's record of it, until the list has a later yes.
withdrawn as (

    select distinct listed.email

    from {{ ref('withdrawal_history') }} as history
    inner join {{ ref('stg_subscribers__list') }} as listed on history.spelling_hash = listed.spelling_hash
    where history.withdrawn_at >= coalesce(listed.consented_at, history.withdrawn_at)

),

strangers as (

    select
        email,
        {% for name in ['name', 'first_name', 'language', 'signed_up_at', 'consented_at'] %}
            min({{ name }}) as {{ name }},
        {% endfor %}
        {{ guest_number('email') if id_kind == 'integer' else guest_id('email') }} as customer_id

    from {{ ref('stg_subscribers__list') }}
    group by email
    having
        count(case when not is_subscribed then 1 end) = 0
        and email not in (select withdrawn.email from withdrawn)
        and email not in (
            select listed.email from customers
            inner join {{ ref('stg_subscribers__list') }} as listed on customers.spelling_hash = listed.spelling_hash
        )

)

select
    customers.customer_id,
    customers.name,
    customers.email,
    customers.first_name,
    coalesce(customers.language, listed.language) as language,
    {% for name in further %}
        customers.{{ quoted(name) }},
    {% endfor %}
    coalesce(listed.signed_up_at, customers.signed_up_at) as signed_up_at,
    case
        when customers.consented_at > listed.consented_at then customers.consented_at
        else coalesce(listed.consented_at, customers.consented_at)
    end as consented_at,
    -- The list decides, but for a yes in the shop since it was loaded, and a no there since the list's yes.
    case
        when customers.has_agreed and customers.consented_at > coalesce(listed.listed_at, whole.listed_at) then true
        when customers.withdrawn_at >= coalesce(listed.consented_at, customers.withdrawn_at) then false
        when withdrawn.email is not null then coalesce(customers.has_agreed and listed.is_subscribed, false)
        else coalesce(listed.is_subscribed, false)
    end as is_active

from customers
left join {{ ref('stg_subscribers__list') }} as listed on customers.spelling_hash = listed.spelling_hash
left join withdrawn on listed.email = withdrawn.email
cross join whole

union all

-- Whoever has signed up and never ordered is a reader too.
select
    customer_id,
    name,
    email,
    first_name,
    language,
    {% for name in further %}
        null as {{ quoted(name) }},
    {% endfor %}
    signed_up_at,
    consented_at,
    true as is_active

from strangers
where customer_id is not null
