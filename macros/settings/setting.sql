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
        'consent': {'one_of': ['mailpoet', 'newsletter', 'fluentcrm', 'subscribers']},
        'tell_the_shop': {'default': false, 'is': 'flag'},
        'consent_lists': {'is': 'texts'},
        'never_mail': {'is': 'condition'},
        'never_offer': {'is': 'condition'},
        'private_items': {'is': 'condition'},
        'merchandise': {'is': 'condition'},
        'not_merchandise': {'is': 'condition'},
        'picks': {'default': 3, 'from': 1, 'to': 12},
        'favorite_picks': {'from': 0, 'to': 12},
        'cooldown_days': {'default': 7, 'from': 1, 'to': 3650, 'per_segment': true},
        'min_gap_hours': {'default': 20, 'from': 0, 'to': 168},
        'max_mails_per_week': {'default': 3, 'from': 1, 'to': 1000},
        'send_hours': {'is': 'hours'},
        'without_coupons': {'is': 'texts'},
        'review_url': {'is': 'link'},
        'slow_after_mails': {'from': 1, 'to': 1000},
        'slow_cooldown_days': {'default': 28, 'from': 1, 'to': 3650},
        'repeat_after_days': {'from': 1, 'to': 36500},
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
        'loaded_schema': {'is': 'text'},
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


{% macro shop_schema() %}
    {{ return(setting('shop_schema') or ('sakila' if setting('shop') == 'sakila' else 'shop')) }}
{% endmacro %}


{# Enough for a mail on the day of the build, and on each later day that the build may serve. #}
{% macro shortlist_length() %}
    {{ return((1 + setting('max_build_age_days')) * setting('picks')) }}
{% endmacro %}
