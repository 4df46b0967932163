{# Conditions on a purchase line. #}

{# It is no refund, discount or empty line. #}
{% macro is_sale(line) %}
    {{ return('(' ~ line ~ '.quantity > 0 and coalesce(' ~ line ~ '.amount, 0) >= 0)') }}
{% endmacro %}


{# It belongs to an order. The classic method takes every invoice for one, a refund's too. #}
{% macro is_order() %}
    {{ return('true' if setting('rfm_classic') else 'is_purchase') }}
{% endmacro %}


{# Its time, or null if that lies in the future. The day of grace is for a shop whose clock runs ahead of ours. #}
{% macro past_time(moment) %}
    {% set tomorrow = timestamp_literal(shop_now() + modules.datetime.timedelta(days=1)) %}
    {{ return('case when ' ~ moment ~ ' <= ' ~ tomorrow ~ ' then ' ~ moment ~ ' end') }}
{% endmacro %}


{# The latest that an order can have been placed: some shops keep only its day, which reads as midnight. #}
{% macro latest_time_of(moment) %}
    {{ return(
        'case when ' ~ moment ~ ' = ' ~ as_timestamp('cast(' ~ moment ~ ' as date)')
        ~ ' then ' ~ add_seconds(moment, 86399) ~ ' else ' ~ moment ~ ' end'
    ) }}
{% endmacro %}
