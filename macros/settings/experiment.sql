{# The name in the var experiment, or none. #}
{% macro experiment_name() %}
    {% set experiment = var('experiment', none) %}
    {% if not experiment %}
        {{ return(none) }}
    {% endif %}
    {% if experiment is not mapping or experiment | map('string') | sort != ['name', 'variants']
        or experiment.variants is not mapping or not 2 <= experiment.variants | length <= 8 %}
        {% do exceptions.raise_compiler_error(
            'The var experiment must have a name and 2 to 8 variants, as in '
            ~ '{name: spring, variants: {a: {}, b: {ranking: popular}}}.'
        ) %}
    {% endif %}
    {{ return(checked(experiment.name or '', {'is': 'name'}, 'experiment.name') | string) }}
{% endmacro %}


{# Each variant with all of its settings, in the order of their names. Without an experiment, one that has no name. #}
{% macro variants() %}
    {% set found = [] %}
    {% for name, changes in (var('experiment').variants if experiment_name() else {'': none}).items() %}
        {% set variant = {
            'name': checked(name, {'is': 'name'}, 'experiment.variants') | string if experiment_name() else none,
            'subject': none,
            'template': none,
            'favorite_picks': none,
            'cart_hours': none,
            'campaigns': {},
            'ranking': setting('ranking'),
            'mails': setting('mails'),
        } %}
        {% set changes = checked_changes(name, changes or {}) %}
        {% do variant.update(changes, changes=changes) %}
        {% do variant.update({'cooldown_days': cooldowns(changes.get('cooldown_days') or setting('cooldown_days'))}) %}
        {% do variant.update({'campaigns': varied_words(name, changes.campaigns)}) if changes.get('campaigns') %}
        {% do found.append(variant) %}
    {% endfor %}
    {{ return(found | sort(attribute='name', case_sensitive=true)) }}
{% endmacro %}


{% macro checked_changes(variant, changes) %}
    {% set rules = {'subject': {'is': 'subject'}, 'template': {'is': 'folder'}} %}
    {% do rules.update({'cart_hours': {'is': 'hour_count'}, 'campaigns': {}}) %}
    {% for name in ['ranking', 'favorite_picks', 'cooldown_days', 'mails'] %}
        {% do rules.update({name: setting_rules()[name]}) %}
    {% endfor %}
    {% for name in (changes if changes is mapping else [changes]) %}
        {% if changes is not mapping or name not in rules %}
            {% do exceptions.raise_compiler_error(
                "In the var experiment, the variant " ~ variant ~ " has '" ~ name ~ "'; it may set "
                ~ rules | join(', ') ~ "."
            ) %}
        {% endif %}
        {% do checked(changes[name], rules[name], 'experiment.variants.' ~ variant ~ '.' ~ name) %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{# Such as `ranking: popular; cooldown_days: 3`, or none for the mail as it is. #}
{% macro changes_in_words(changes) %}
    {% set words = [] %}
    {% for name, value in changes | dictsort %}
        {% do words.append(name ~ ': ' ~ value) %}
    {% endfor %}
    {{ return(words | join('; ') | truncate(2000, leeway=0) or none) }}
{% endmacro %}


{# Days by segment, with those for all others under 'default'. #}
{% macro cooldowns(days) %}
    {% set by_segment = {'default': setting_rules().cooldown_days.default} %}
    {% do by_segment.update(days if days is mapping else {'default': days}) %}
    {{ return(by_segment) }}
{% endmacro %}


{# The kinds of mail that anybody can get. #}
{% macro kinds_in_use() %}
    {{ return(variants() | map(attribute='mails') | sum(start=[]) | unique | list) }}
{% endmacro %}


{% macro rankings_in_use() %}
    {{ return(variants() | map(attribute='ranking') | unique | list) }}
{% endmacro %}
