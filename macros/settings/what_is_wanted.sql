{# Nothing if the value keeps the rule; otherwise the words for what it must be. #}
{% macro what_is_wanted(rule, value) %}
    {% set kind, is_number = rule.get('is'), value is number and value is not boolean %}

    {% if 'one_of' in rule and value not in rule.one_of %}
        {{ return('one of ' ~ rule.one_of | join(', ')) }}
    {% elif 'from' in rule and not (value is integer and rule['from'] <= value <= rule['to']) %}
        {{ return('a whole number from ' ~ rule['from'] ~ ' to ' ~ rule['to']) }}
    {% elif kind == 'flag' and value is not boolean %}
        {{ return('true or false') }}
    {% elif kind == 'share' and not (is_number and 0 <= value < 1) %}
        {{ return('a fraction below 1, such as 0.1') }}
    {% elif kind == 'text' and not (is_number or (value is string and value | trim)) %}
        {{ return('text') }}
    {% elif kind == 'texts' and not (
        value is sequence and value is not string and value is not mapping and value and value | select('string') | list == value
    ) %}
        {{ return('a list of names in quotes, such as ["Newsletter", "Offers"]') }}
    {% elif kind == 'word' and not (value is string and modules.re.fullmatch('[a-z][a-z0-9_]*', value)) %}
        {{ return('a name in lower case, such as woocommerce, prestashop, shopify or tables') }}
    {% elif kind == 'kinds' and not is_list_of_kinds(value) %}
        {{ return('a list that names each kind of mail once, such as [welcome, reorder, winback, picks]') }}
    {% elif kind == 'folder' and not (value is string and modules.re.fullmatch('[A-Za-z0-9_-]{1,64}', value)) %}
        {{ return('the name of a folder in templates/, such as spring') }}
    {% elif kind == 'subject' and not (value is string and modules.re.fullmatch(
        '([^{}]|[{](shop|name|title|count)[}]){1,200}', value | trim
    )) %}
        {{ return('the name of a phrase, or a short text in quotes that may hold {shop}, {name}, {title} and {count}') }}
    {% elif kind == 'prefix' and not (value is string and modules.re.fullmatch('[A-Za-z0-9_]*', value)) %}
        {{ return('letters, digits and underscores, such as wp_') }}
    {% elif kind == 'url' and not modules.re.fullmatch('https?://[^\\s?#]{1,240}', value | string) %}
        {{ return('an address such as https://shop.example') }}
    {% elif kind == 'link' and not modules.re.fullmatch('https?://[^\\s/?#]+\\S{0,1500}', value | string) %}
        {{ return('an address such as https://shop.example/sale, with no spaces') }}
    {% elif kind == 'hours' and not minutes_of(value) %}
        {{ return('two times of day, such as 9 to 20 or 8:30 to 21') }}
    {% elif kind == 'hour_count' and not (is_number and 0 <= value <= 48) %}
        {{ return('a number of hours from 0 to 48') }}
    {% elif kind == 'language' and not modules.re.fullmatch('[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*', value | string) %}
        {{ return('a language code in quotes, such as "de" or "pt-BR"') }}
    {% elif kind == 'name' and not modules.re.fullmatch('[\\w .-]{1,64}', value | string) %}
        {{ return('at most 64 letters, digits, spaces, dots, dashes or underscores') }}
    {% elif kind == 'condition' and not (value is string and value | trim and ';' not in without_strings(value)) %}
        {{ return('one SQL condition, in quotes') }}
    {% elif kind == 'timezone' and not (value is string and value in modules.pytz.all_timezones_set) %}
        {{ return('a zone such as UTC or Europe/Berlin') }}
    {% elif kind == 'date' and not is_date(value) %}
        {{ return('a date such as 2027-01-31') }}
    {% elif kind == 'field_map' and not is_field_map(value) %}
        {{ return('a map from user_id, item_id, event, request_id or exp_id to a JSON field, such as {user_id: uid}') }}
    {% elif kind == 'event_map' and not is_event_map(value) %}
        {{ return('a map from expose, click or like to your values, such as {expose: [view, show]}') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro without_strings(sql) %}
    {{ return(modules.re.sub("'[^']*'", '', sql)) }}
{% endmacro %}


{% macro is_date(value) %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0[1-9]|1[0-2])-(\\d\\d)', value | string) %}
    {% if not parts %}
        {{ return(false) }}
    {% endif %}
    {% set first = modules.datetime.date(parts[1] | int, parts[2] | int, 1) %}
    {{ return((first + modules.datetime.timedelta(days=parts[3] | int - 1)).month == first.month) }}
{% endmacro %}


{% macro is_list_of_kinds(value) %}
    {% set names = value if value is sequence and value is not string and value is not mapping else [] %}
    {% for name in names if name is not string or not modules.re.fullmatch('[a-z][a-z0-9_]{0,31}', name) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(0 < names | length == names | unique | list | length) }}
{% endmacro %}


{% macro is_field_map(value) %}
    {% for name, field in (value.items() if value is mapping else [(none, none)]) %}
        {% if name not in ['user_id', 'item_id', 'event', 'request_id', 'exp_id']
            or not modules.re.fullmatch('[\\w-]+(\\.[\\w-]+)*', field | string) %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}


{% macro is_event_map(value) %}
    {% for event, values in (value.items() if value is mapping else [(none, none)]) %}
        {% if event not in ['expose', 'click', 'like'] or values is mapping or values in [none, '', []] %}
            {{ return(false) }}
        {% endif %}
    {% endfor %}
    {{ return(true) }}
{% endmacro %}
