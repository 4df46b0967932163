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
    The days of an environment's log that this model has to read: all at first, and then those whose number of rows
    has changed, however old. `--full-refresh`, or a change to a var that bears on reading, has every day read again.
#}
{% macro unread_days(environment) %}
    {% set reading = [setting('behavior_fields'), setting('behavior_events'), shop_setting('timezone')] %}
    {% set reading = literal(local_md5(reading | string)[:8]) %}
    {% set skips_read_days = is_incremental() and not flags.FULL_REFRESH %}
    {# `distinct` has MySQL work these days out first; merged into the join, they would be checked after parsing. #}
    select distinct log_days.log_day, log_days.happened_on, log_days.logged_rows, {{ reading }} as reading
    from {{ ref('log_days') }} as log_days
    {% if skips_read_days %}
        left join (select distinct log_day, reading, logged_rows from {{ this }}) as read_days
            on log_days.log_day = read_days.log_day and log_days.logged_rows = read_days.logged_rows
                and read_days.reading = {{ reading }}
    {% endif %}
    where log_days.environment = '{{ environment }}' {{ 'and read_days.log_day is null' if skips_read_days }}
{% endmacro %}


{# Ends an event model. A day that is read again is replaced, so its kept events come along: the log may have lost them. #}
{% macro new_and_kept_events(events, days) %}
    {% if not is_incremental() %}
        select * from {{ events }}
    {% else %}
        select * from {{ events }} as events
        where events.problem is not null or not exists (
            select 1 from {{ this }} as kept
            where kept.item_id = events.item_id and kept.event_key = events.event_key and kept.log_day = events.log_day
                and {{ is_carried_over(events, 'events.reading') }}
        )

        union all

        select
            days.log_day, days.reading, days.logged_rows, days.happened_on,
            kept.customer_id, kept.item_id, kept.event, kept.exp_id, kept.event_key, kept.problem
        from {{ days }} as days
        inner join {{ this }} as kept on days.log_day = kept.log_day
        where {{ is_carried_over(events, 'days.reading') }}
    {% endif %}
{% endmacro %}


{#
    Whether an event stays when its day is read again. With `--full-refresh` the log's word counts instead,
    except on a day of which it has fewer events than were kept.
#}
{% macro is_carried_over(events, reading) %}
    kept.problem is null and kept.item_id is not null
    {% if not flags.FULL_REFRESH %}
        and kept.reading = {{ reading }}
    {% else %}
        and kept.log_day in (
            select had.log_day
            from (select log_day, count(*) as events from {{ this }} where problem is null group by log_day) as had
            left join (select log_day, count(*) as events from {{ events }} where problem is null group by log_day) as has
                on had.log_day = has.log_day
            where had.events > coalesce(has.events, 0)
        )
    {% endif %}
{% endmacro %}


{% macro behavior_field(name) %}
    {% set value = json_field('behavior.content', setting('behavior_fields').get(name, name) | string) %}
    {{ return('nullif(' ~ as_text(value, 255) ~ ", '')") }}
{% endmacro %}


{# The shop's values for expose, click or like, for use in `in (...)`. #}
{% macro behavior_values(event) %}
    {% set values = setting('behavior_events').get(event, event) %}
    {{ return(literals(values if values is sequence and values is not string else [values])) }}
{% endmacro %}
