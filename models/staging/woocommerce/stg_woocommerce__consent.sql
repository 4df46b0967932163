{% set subscribers = prefixed_table('woocommerce', 'mailpoet_subscribers', is_optional=true) %}

-- WooCommerce itself keeps no consent. To take it from another plugin, replace all of this with a select of the same
-- three columns, with a row for each address that has agreed to be mailed.
{% if platform_setting('has_mailpoet') and columns_of(subscribers) %}
    select
        email,
        first_name,
        last_name

    from {{ subscribers }}
    where status = 'subscribed' and deleted_at is null
{% else %}
    {{ say_when_building(
        'Nobody will be mailed: MailPoet is not active, and the shop has no other known source of consent. '
        ~ 'Name yours in models/staging/woocommerce/stg_woocommerce__consent.sql.'
    ) }}
    {{ no_rows({'email': 'text', 'first_name': 'text', 'last_name': 'text'}) }}
{% endif %}
