{# The shop's two optional logs. #}

{% macro log_table(name, columns) %}
    {% set relation = source('shop', name) %}
    {% if setting('shop') == 'sample' or setting('purchases_before') or not columns_of(relation) %}
        {{ return('(' ~ no_rows(columns) ~ ')') }}
    {% endif %}
    {% do shop_columns(relation, columns | list) %}
    {{ return(relation) }}
{% endmacro %}


{#
    The days of a log that this model has to read: all at first, and then those whose fingerprint has changed.
    A late row changes its day's fingerprint, however old the day; so does a var that bears on reading.
#}
{% macro unread_days(log) %}
    {% set reading = [
        setting('behavior_fields'), setting('behavior_events'), setting('timezone'), shop_name(),
    ] %}
    select log_days.*
    from (
        select
            log_day,
            {{ date_from_digits('log_day') }} as happened_on,
            {{ stable_hash([literal(local_md5(reading | string)), 'logged_rows']) }} as fingerprint
        from (select log_day, count(*) as logged_rows from {{ log }} group by log_day) as counted
    ) as log_days
    {% if is_incremental() %}
        left join (select distinct log_day, fingerprint from {{ this }}) as read_days
            on log_days.log_day = read_days.log_day and log_days.fingerprint = read_days.fingerprint
        where read_days.log_day is null
    {% endif %}
{% endmacro %}


{% macro behavior_field(name) %}
    {% set value = json_field('behavior.content', setting('behavior_fields').get(name, name) | string) %}
    {{ return('nullif(' ~ as_text(value, 255) ~ ", '')") }}
{% endmacro %}


{# The shop's values for expose, click or like, for use in `in (...)`. #}
{% macro behavior_values(event) %}
    {% set values = setting('behavior_events').get(event, event) %}
    {% set literals = [] %}
    {% for value in (values if values is sequence and values is not string else [values]) %}
        {% do literals.append(literal(value)) %}
    {% endfor %}
    {{ return(literals | join(', ')) }}
{% endmacro %}
