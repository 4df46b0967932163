{% set subscribers = prefixed_table('woocommerce', 'mailpoet_subscribers', is_optional=true) %}

-- WooCommerce itself keeps no consent. To take it from another plugin, replace all of this with a select of the same
-- three columns, with a row for each address that has agreed to be mailed.
{% if platform_setting('has_mailpoet') and columns_of(subscribers) %}
    with

    memberships as (

        select
            members.subscriber_id,
            members.status,
            lists.type as list_type,
            lists.deleted_at is null
            {% if setting('consent_lists') %}
                and {{ as_text('lists.name') }} in ({{ literals(setting('consent_lists')) }})
            {% endif %}
                as is_counted

        from {{ prefixed_table('woocommerce', 'mailpoet_subscriber_segment') }} as members
        inner join {{ prefixed_table('woocommerce', 'mailpoet_segments') }} as lists on members.segment_id = lists.id

    ),

    agreed as (

        select subscriber_id

        from memberships
        group by subscriber_id
        having
            max(status = 'subscribed' and is_counted and list_type = 'default')
            -- This list holds those who ticked the box at checkout. They cannot leave it, so leaving another counts.
            or (
                max(status = 'subscribed' and is_counted and list_type = 'woocommerce_users')
                and not max(status = 'unsubscribed' and list_type = 'default')
            )

    )

    -- The status alone is not enough: it stays when someone leaves every list, and an account can have it unasked.
    select
        subscribers.email,
        subscribers.first_name,
        subscribers.last_name

    from agreed
    inner join {{ subscribers }} as subscribers on agreed.subscriber_id = subscribers.id
    where subscribers.status = 'subscribed' and subscribers.deleted_at is null
{% else %}
    {{ say_when_building(
        'Nobody will be mailed: MailPoet is not active, and the shop has no other known source of consent. '
        ~ 'Name yours in models/staging/woocommerce/stg_woocommerce__consent.sql.'
    ) }}
    {{ no_rows({'email': 'text', 'first_name': 'text', 'last_name': 'text'}) }}
{% endif %}
