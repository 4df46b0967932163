{# Every var, with its default and what it may be. #}
{% macro setting_rules() %}
    {{ return({
        'shop': {'default': 'sample' if target.name == 'demo' else 'sakila', 'is': 'word'},
        'shop_schema': {'is': 'text'},
        'table_prefix': {'is': 'prefix'},
        'shop_url': {'is': 'url'},
        'shop_name': {'is': 'text'},
        'shop_catalog': {'default': 'mysql', 'is': 'text'},
        'timezone': {'default': 'UTC', 'is': 'timezone'},
        'language': {'default': 'en', 'is': 'language'},
        'currency': {'is': 'text'},
        'seed': {'default': 'pickpost', 'is': 'text'},
        'mails': {'default': ['picks'], 'is': 'kinds'},
        'consent_lists': {'is': 'texts'},
        'never_mail': {'is': 'condition'},
        'never_offer': {'is': 'condition'},
        'private_items': {'is': 'condition'},
        'merchandise': {'is': 'condition'},
        'not_merchandise': {'is': 'condition'},
        'picks': {'default': 3, 'from': 1, 'to': 12},
        'favorite_picks': {'from': 0, 'to': 12},
        'cooldown_days': {'default': 7, 'from': 1, 'to': 3650, 'per_segment': true},
        'slow_after_mails': {'from': 1, 'to': 1000},
        'slow_cooldown_days': {'default': 28, 'from': 1, 'to': 3650},
        'repeat_after_days': {'default': 365, 'from': 1, 'to': 36500},
        'max_days_lapsed': {'from': 0, 'to': 36500},
        'holdout': {'default': 0, 'is': 'share'},
        'max_build_age_days': {'default': 3, 'from': 1, 'to': 14},
        'max_load_age_days': {'default': 10, 'from': 1, 'to': 3650},
        'track_clicks': {'default': true, 'is': 'flag'},
        'latest_orders_are_gone': {'default': false, 'is': 'flag'},
        'max_complaint_rate': {'default': 0.003, 'is': 'share'},
        'ranking': {'default': 'affinity', 'one_of': ['affinity', 'popular', 'random']},
        'tie_break': {'default': 'rotate', 'one_of': ['rotate', 'priority']},
        'allow_repurchase': {'default': false, 'is': 'flag'},
        'segment_count': {'default': 2 if var('rfm_classic', false) is true else 3, 'from': 1, 'to': 12},
        'rfm_classic': {'default': false, 'is': 'flag'},
        'promoted_picks': {'default': 1, 'from': 1, 'to': 12},
        'logs': {'is': 'flag'},
        'behavior_fields': {'default': {}, 'is': 'field_map'},
        'behavior_events': {'default': {}, 'is': 'event_map'},
        'attribution_days': {'default': 7, 'from': 1, 'to': 365},
        'batch_size': {'from': 1, 'to': 100000000},
        'purchases_before': {'is': 'date'},
        'simulated_responses': {'default': false, 'is': 'flag'},
    }) }}
{% endmacro %}


{# A var's value, checked. #}
{% macro setting(name) %}
    {% set value = var(name, none) %}
    {{ return(setting_rules()[name].get('default') if value is none else checked(value, setting_rules()[name], name)) }}
{% endmacro %}


{% macro checked(value, rule, name) %}
    {% set is_per_segment = rule.get('per_segment') and value is mapping %}
    {% for each in (value.values() if is_per_segment else [value]) %}
        {% set wanted = what_is_wanted(rule, each) %}
        {% if wanted %}
            {% do exceptions.raise_compiler_error("The var " ~ name ~ " is '" ~ value ~ "'; it must be " ~ wanted ~ ".") %}
        {% endif %}
    {% endfor %}
    {{ return(value) }}
{% endmacro %}


{% macro check_settings() %}
    {% for name in setting_rules() %}
        {% do setting(name) %}
    {% endfor %}
    {% set shipped = ['woocommerce', 'prestashop', 'shopify', 'tables', 'custom', 'sakila', 'sample'] %}
    {% if not execute and setting('shop') not in shipped %}
        {# Only dbt's own error, which comes next, can tell a misspelled name from a platform that the user has added. #}
        {% do print("The var shop is '" ~ setting('shop') ~ "'; it must be one of " ~ shipped | join(', ')
            ~ ', or have models of its own named stg_' ~ setting('shop') ~ '__*.') %}
    {% endif %}
    {% if setting('consent_lists') and setting('shop') in shipped | reject('in', ['woocommerce', 'custom']) | list %}
        {% do exceptions.raise_compiler_error(
            'The var consent_lists is set, and the consent of this shop has no lists. Unset it, and see never_mail.'
        ) %}
    {% endif %}
    {% do traffic_tasks() %}
    {% do days_without_mail() %}
    {% do utc_now() %}
    {% do check_target_fits_server() %}
    {% do check_shop_is_read_live() %}
    {% do check_platform_fits_target() %}

    {% set segments = ['default', 'new', 'high', 'regular', 'low'] %}
    {% for number in range(2, setting('segment_count') - 1) %}
        {% do segments.append('regular_' ~ number) %}
    {% endfor %}
    {% for variant in variants() %}
        {% for segment in variant.cooldown_days if segment not in segments %}
            {% do exceptions.raise_compiler_error(
                "The var cooldown_days names '" ~ segment ~ "'; it may name " ~ segments | join(', ') ~ "."
            ) %}
        {% endfor %}
    {% endfor %}

    {% if setting('shop') not in ['sample', 'custom'] and shop_schema() == target.schema %}
        {% do exceptions.raise_compiler_error(
            "The var shop_schema and the profile's schema are both " ~ target.schema ~ "; give the models their own."
        ) %}
    {% endif %}
{% endmacro %}


{% macro shop_schema() %}
    {{ return(setting('shop_schema') or ('sakila' if setting('shop') == 'sakila' else 'shop')) }}
{% endmacro %}


{# Enough for a mail on the day of the build, and on each later day that the build may serve. #}
{% macro shortlist_length() %}
    {{ return((1 + setting('max_build_age_days')) * setting('picks')) }}
{% endmacro %}
