{{ config(enabled=uses('trials'), materialized='view') }}

{% if uses('holdout') %}
    select
        {{ text_or_null('holdout', 16) }} as trial,
        {{ text_or_null('revenue', 16) }} as measure,
        {{ as_text("case when is_held_out then 'held_out' else 'mailed' end", 64) }} as group_name,
        {{ as_double('revenue') }} as outcome,
        {{ as_double('earlier_revenue') }} as earlier_outcome,
        order_days as events

    from {{ ref('rpt_holdout_customers') }}

    union all

    -- Each kind is a trial of its own, so that a new kind widens no other interval.
    select
        {{ as_text("concat('kind:', kind)", 64) }} as trial,
        {{ text_or_null('revenue', 16) }} as measure,
        {{ as_text("case when is_held_out then 'held_out' else 'mailed' end", 64) }} as group_name,
        {{ as_double('revenue') }} as outcome,
        {{ as_double('earlier_revenue') }} as earlier_outcome,
        order_days as events

    from {{ ref('rpt_holdout_kinds') }}
{% endif %}

{% for measure, earlier, events in [
    ('revenue', 'earlier_revenue', 'order_days'), ('clicks', 0, 'clicks'), ('unsubscribes', 0, 'unsubscribes'),
] if uses('experiment') %}
    {{ 'union all' if uses('holdout') or not loop.first }}

    select
        {{ text_or_null('experiment', 16) }} as trial,
        {{ text_or_null(measure, 16) }} as measure,
        variant as group_name,
        {{ as_double(measure) }} as outcome,
        {{ as_double(earlier) }} as earlier_outcome,
        {{ events }} as events

    from {{ ref('rpt_experiment_customers') }}
    where {{ measure }} is not null
{% endfor %}
