{# Time comes from the machine that runs dbt, or from PICKPOST_NOW; never from the database. #}

{% macro utc_now() %}
    {% set simulated = env_var('PICKPOST_NOW', '') if execute else '' %}
    {% if not simulated %}
        {{ return(run_started_at if execute else modules.datetime.datetime(2000, 1, 1, tzinfo=modules.pytz.utc)) }}
    {% endif %}
    {% set parts = modules.re.fullmatch(
        '(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d)?)(?:\\.\\d+)?(?:Z|([+-]\\d\\d):?(\\d\\d)?)?)?', simulated
    ) %}
    {% if not parts %}
        {% do exceptions.raise_compiler_error(
            "PICKPOST_NOW is '" ~ simulated ~ "'; write it like 2027-01-31T09:00:00Z, or unset it."
        ) %}
    {% endif %}
    {% set spelled_out = parts[1] ~ 'T' ~ (parts[2] or '00:00') ~ (parts[3] or '+00') ~ ':' ~ (parts[4] or '00') %}
    {{ return(modules.datetime.datetime.fromisoformat(spelled_out).astimezone(modules.pytz.utc)) }}
{% endmacro %}


{% macro shop_now() %}
    {{ return(utc_now().astimezone(modules.pytz.timezone(shop_setting('timezone')))) }}
{% endmacro %}


{# The one exception, for a view whose rows change with the time at which a push reads it, as when a sale ends. #}
{% macro time_of_reading() %}
    {% set is_simulated = execute and env_var('PICKPOST_NOW', '') %}
    {{ return(in_shop_time(timestamp_literal(utc_now()) if is_simulated else database_now())) }}
{% endmacro %}


{# Today in the shop's timezone, or some days from it, as a SQL date. #}
{% macro today(plus_days=0) %}
    {{ return("date '" ~ (shop_now().date() + modules.datetime.timedelta(days=plus_days)) ~ "'") }}
{% endmacro %}


{% macro timestamp_literal(moment) %}
    {{ return("timestamp '" ~ moment.strftime('%Y-%m-%d %H:%M:%S') ~ "'") }}
{% endmacro %}


{# A lottery ticket for these values: fixed by the seed, and drawn anew each Monday. #}
{% macro weekly_draw(values) %}
    {% set year, week, _ = shop_now().isocalendar() %}
    {{ return(stable_hash([literal(setting('seed') ~ ':' ~ year ~ '-W' ~ week)] + values)) }}
{% endmacro %}


{#
    A UTC timestamp on the shop's clock. MySQL often has no zone tables, so the changes of the
    last ten years are written into the query, and older moments take the offset before them.
#}
{% macro in_shop_time(moment) %}
    {% if shop_setting('timezone') == 'UTC' or not execute %}
        {{ return(moment) }}
    {% endif %}
    {% set changes, branches = clock_changes(weeks_back=520), [] %}
    {% for change in changes %}
        {% do branches.append('when ' ~ moment ~ ' < ' ~ timestamp_literal(change.at) ~ ' then ' ~ change.before) %}
    {% endfor %}
    {{ return(add_seconds(
        moment,
        'case ' ~ branches | join(' ') ~ ' else ' ~ changes[-1].after ~ ' end' if changes
        else shop_now().utcoffset().total_seconds() | int
    )) }}
{% endmacro %}


{# What the shop's clock shows so many real hours after it has shown `moment`, which is within a few weeks of now. #}
{% macro hours_after(moment, hours) %}
    {% set seconds = [as_integer('3600 * ' ~ hours)] %}
    {% for change in clock_changes(weeks_back=4) %}
        {% set shown = timestamp_literal(change.at + modules.datetime.timedelta(seconds=change.before)) %}
        {% do seconds.append(
            'case when ' ~ moment ~ ' < ' ~ shown ~ ' and ' ~ add_seconds(moment, seconds[0]) ~ ' >= ' ~ shown
            ~ ' then ' ~ (change.after - change.before) ~ ' else 0 end'
        ) %}
    {% endfor %}
    {{ return(add_seconds(moment, seconds | join(' + '))) }}
{% endmacro %}


{# Up to four weeks ahead. Each has its time in UTC as `at`, and the offsets `before` and `after` it in seconds. #}
{% macro clock_changes(weeks_back) %}
    {% set zone, span = modules.pytz.timezone(shop_setting('timezone')), modules.datetime.timedelta %}
    {% set start = utc_now().replace(hour=0, minute=0, second=0, microsecond=0) - span(weeks=weeks_back) %}
    {% set changes = [] %}
    {% for week in range(weeks_back + 4) %}
        {% set week_began = start + span(weeks=week) %}
        {% set before = week_began.astimezone(zone).utcoffset() %}
        {% set after = (week_began + span(weeks=1)).astimezone(zone).utcoffset() %}
        {% for quarter in range(1, 7 * 96 + 1 if after != before else 0)
            if (week_began + span(minutes=15 * quarter)).astimezone(zone).utcoffset() != before %}
            {% do changes.append({
                'at': week_began + span(minutes=15 * quarter),
                'before': before.total_seconds() | int,
                'after': after.total_seconds() | int,
            }) if loop.first %}
        {% endfor %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{# The end of what has none, so that it compares like any other time. #}
{% macro for_ever() %}
    {{ return(as_timestamp("timestamp '9999-01-01 00:00:00'")) }}
{% endmacro %}
