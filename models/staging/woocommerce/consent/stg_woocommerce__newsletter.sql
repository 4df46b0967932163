-- depends_on: {{ ref('stg_woocommerce__lists') }}
{% set subscribers = plugin_table('newsletter') %}
{% set columns = columns_of(subscribers) %}
{% set log = prefixed_table('woocommerce', 'newsletter_user_logs', is_optional=true) %}
{% set epoch = "timestamp '1970-01-01 00:00:00'" %}

with

steps as (

    {% if columns_of(log) %}
        -- Each step has an older and a newer name.
        select
            user_id,
            created,
            data like '%"status":"C"%' as is_confirmed,
            max(case when source in ('subscribe', 'subscribed') then created end) over (partition by user_id)
                as last_asked

        from {{ log }}
        where source in ('subscribe', 'subscribed', 'activate', 'confirmed', 'reactivate', 'resubscribe')
    {% else %}
        {{ no_rows({'user_id': 'integer', 'created': 'integer', 'is_confirmed': 'boolean', 'last_asked': 'integer'}) }}
    {% endif %}

),

confirmations as (

    -- Each further visit to the link is logged alike, even a mail scanner's, so only the first is sure to be a yes.
    select
        user_id,
        {{ add_seconds(epoch, 'min(case when created >= coalesce(last_asked, 0) then created end)') }} as first_at_utc,
        {{ add_seconds(epoch, 'max(created)') }} as last_at_utc

    from steps
    where is_confirmed
    group by user_id

)

-- C is confirmed, S not yet confirmed, U unsubscribed, B bounced, and P has complained.
select
    shop.id as record_id,
    shop.email,
    shop.name as first_name,
    shop.surname as last_name,
    {{ wordpress_language(optional(columns, 'language')) }} as language,
    shop.status = 'C' as says_yes,
    shop.status = 'C' and (
        {% if setting('consent_lists') %}
            {% for name in columns if name.startswith('list_') %}
                (shop.{{ name }} = 1 and {{ name[5:] }} in (select list_id from {{ ref('stg_woocommerce__lists') }})) or
            {% endfor %}
        {% endif %}
        {{ not setting('consent_lists') }}
    ) as has_agreed,
    shop.status in ('U', 'P') as has_left,
    {{ optional_time(columns, 'created') }} as signed_up_at,
    coalesce({{ in_shop_time('confirmations.first_at_utc') }}, {{ optional_time(columns, 'created') }})
        as consented_at,
    {{ in_shop_time('confirmations.last_at_utc') }} as perhaps_renewed_at,
    {{ in_shop_time(add_seconds(epoch, 'nullif(' ~ as_integer(optional(columns, 'updated')) ~ ', 0)')) }} as left_at

from {{ subscribers }} as shop
left join confirmations on shop.id = confirmations.user_id
