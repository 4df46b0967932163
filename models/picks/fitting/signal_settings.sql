with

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
    coalesce({{ as_text("nullif(trim(listed.meaning), '')") }}, signals.signal_name) as meaning

from signals
left join {{ ref('ranking_signals') }} as listed
    on signals.signal_name = {{ as_text('lower(trim(listed.signal_name))') }}
