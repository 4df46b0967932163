{# The plugin whose subscribers count. Beside a mailer's list there may be none. #}
{% macro consent_plugin() %}
    {% set active = (platform_setting('consent_plugins') or '').split() %}
    {% if setting('consent') not in [none, 'subscribers'] %}
        {{ return(setting('consent')) }}
    {% endif %}
    {{ return(active[0] if active | length == 1 else none) }}
{% endmacro %}


{# Its model, or none. While dbt parses it may be any of them, and only the one in use may stand in the SQL. #}
{% macro plugin_model() %}
    {% for plugin in ['mailpoet', 'newsletter', 'fluentcrm'] if not execute %}
        {% do ref('stg_woocommerce__' ~ plugin) %}
    {% endfor %}
    {{ return(ref('stg_woocommerce__' ~ consent_plugin()) if consent_plugin() else none) }}
{% endmacro %}


{# Stops the build unless it is clear who may be mailed. #}
{% macro check_consent_is_known() %}
    {% set plugin, active = consent_plugin(), platform_setting('consent_plugins') %}
    {% if plugin %}
        {% do shop_columns(plugin_table(plugin), [], advice='check the var consent') %}
    {% elif active is not none and not uses('subscribers') and flags.WHICH in ['build', 'run'] %}
        {% do exceptions.raise_compiler_error(
            'Several plugins keep subscribers. Set the var consent to the one that counts: '
            ~ active.split() | join(' or ') ~ '.' if active
            else 'WooCommerce keeps no consent, and none of MailPoet, Newsletter and FluentCRM is active. Export the '
            ~ 'list from your mailer, run `sender load subscribers FILE`, and set the var consent to subscribers.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro plugin_table(plugin) %}
    {% set names = {'mailpoet': 'mailpoet_subscribers', 'newsletter': 'newsletter', 'fluentcrm': 'fc_subscribers'} %}
    {{ return(prefixed_table('woocommerce', names[plugin], is_optional=true)) }}
{% endmacro %}


{# The id under which all translations of a product, a variation or a category go. #}
{% macro original_of(id, kind='post') %}
    {% set translations = ref('stg_woocommerce__translations') %}
    {% if not platform_setting('translation_plugin') %}
        {{ return(id) }}
    {% endif %}
    {{ return(
        'coalesce((select known.original_id from ' ~ translations ~ " as known where known.kind = '" ~ kind ~ "'"
        ~ ' and known.translated_id = ' ~ id ~ '), ' ~ id ~ ')'
    ) }}
{% endmacro %}


{# WordPress's de_DE_formal becomes de-DE. #}
{% macro wordpress_language(locale) %}
    {{ return('replace(' ~ first_match(as_text(locale, 35), '^[A-Za-z]+([-_][A-Za-z]+)?') ~ ", '_', '-')") }}
{% endmacro %}
