{{ config(meta={'primary_key': ['customer_id']}) }}

{# A customer is at a stage after so many times their rhythm, and at least so many days beyond it. #}
{% set stages = {'lapsed': (4, 60), 'lapsing': (2, 21)} %}
{# The rhythm of a shop in which nobody has ordered twice. #}
{% set default_rhythm_days = 90 %}
{# When the whole shop is quiet for longer than this, its purchases are not arriving, and nobody lapses for that. #}
{% set longest_lull_days = 14 %}

with

own as (

    select
        rfm.*,
        least(
            {{ days_between('rfm.last_ordered_at', today()) }}, rfm.recency_days + {{ longest_lull_days }}
        ) as quiet_days,
        {{ ratio(days_between('rfm.first_ordered_at', 'rfm.last_ordered_at'), 'rfm.order_days - 1') }}
            as own_rhythm_days

    from {{ ref('customer_rfm') }} as rfm

),

halves as (

    select
        own_rhythm_days,
        ntile(2) over (order by own_rhythm_days) as half

    from own
    where order_days > 1

),

shop as (

    select coalesce(max(own_rhythm_days), {{ default_rhythm_days }}) as median_rhythm_days

    from halves
    where half = 1

),

rhythms as (

    select
        own.*,
        case
            when own.order_days > 2 then own.own_rhythm_days
            -- One short gap may be a forgotten item, so it is not yet their rhythm.
            when own.order_days = 2 then greatest(own.own_rhythm_days, shop.median_rhythm_days)
            else shop.median_rhythm_days
        end as rhythm_days

    from own
    cross join shop

)

select
    customer_id,
    rhythm_days,
    case
        {% for stage, (times, days_beyond) in stages.items() %}
            when quiet_days > greatest({{ times }} * rhythm_days, rhythm_days + {{ days_beyond }}) then '{{ stage }}'
        {% endfor %}
        when frequency = 1 then 'first_order'
        else 'active'
    end as stage

from rhythms
