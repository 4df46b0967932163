{# So many customers' candidates tell what is usual. #}
{% set customers_asked = 500 %}

with

drawn as (

    select
        customer_id,
        row_number() over (order by {{ stable_hash(['customer_id']) }}) as lot

    from {{ ref('ranked_customers') }}
    where not is_practice

),

usual as (

    select
        {% for name in signal_names() %}
            avg({{ as_double('coalesce(signals.' ~ quoted(name) ~ ', 0)') }}) as usual_{{ loop.index }},
        {% endfor %}
        count(*) as candidates

    from drawn
    {{ then_join() }} {{ ref('candidate_signals') }} as signals on drawn.customer_id = signals.customer_id
    where drawn.lot <= {{ customers_asked }} and not signals.is_practice

),

signals as (

    {% for name in signal_names() %}
        {{ 'union all' if not loop.first }}
        select
            {{ loop.index }} as signal_number,
            {{ as_text(literal(name), 64) }} as signal_name
    {% endfor %}

)

select
    signals.signal_number,
    signals.signal_name,
    coalesce({{ as_double(number_or_null('trim(listed.default_weight)')) }}, 0) as default_weight,
    {{ as_double(number_or_null('trim(listed.pinned_weight)')) }} as pinned_weight,
    {{ as_text("coalesce(nullif(trim(listed.reason_kind), ''), 'other')", 32) }} as reason_kind,
    coalesce({{ as_text("nullif(trim(listed.meaning), '')") }}, signals.signal_name) as meaning,
    case signals.signal_number
        {% for name in signal_names() %}
            when {{ loop.index }} then {{ rounded_score('coalesce(usual.usual_' ~ loop.index ~ ', 0)') }}
        {% endfor %}
    end as usual_value

from signals
cross join usual
left join {{ ref('ranking_signals') }} as listed
    on signals.signal_name = {{ as_text('lower(trim(listed.signal_name))') }}
