{{ config(enabled=setting('shop') == 'woocommerce' and uses('telling')) }}

{% set plugin = consent_plugin() %}
{% if not plugin and platform_setting('consent_plugins') is not none %}
    {% do exceptions.raise_compiler_error(
        'The var tell_the_shop needs one plugin that keeps consent: MailPoet, Newsletter or FluentCRM. Unset it.'
    ) %}
{% endif %}

select
    email,
    consented_at,
    {{ literal(plugin_table(plugin or 'mailpoet').identifier) }} as table_name,
    'id' as key_name,
    record_id as key_value,
    'status' as field_name,
    '{{ "U" if plugin == "newsletter" else "unsubscribed" }}' as no_value

from {{ plugin_model() }}
where says_yes
