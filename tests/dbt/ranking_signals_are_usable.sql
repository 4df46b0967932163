select
    concat(
        'seeds/ranking_signals.csv names ', coalesce({{ as_text('listed.signal_name') }}, 'nothing'),
        ', which is no signal of candidate_signals.'
    ) as problem

from {{ ref('ranking_signals') }} as listed
left join {{ ref('signal_settings') }} as signals
    on signals.signal_name = {{ as_text('lower(trim(listed.signal_name))') }}
where signals.signal_name is null

{% for column in ['default_weight', 'pinned_weight'] %}
    union all

    select
        concat(
            'In seeds/ranking_signals.csv, the {{ column }} of ', {{ as_text('signal_name') }}, ' is ',
            {{ as_text(column) }}, '; write a number such as 0.5.'
        ) as problem

    from {{ ref('ranking_signals') }}
    where trim({{ column }}) <> '' and {{ number_or_null('trim(' ~ column ~ ')') }} is null
{% endfor %}
