{{ config(meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('shown_purchases') }}

select
    kept.purchase_id,
    {{ timestamp_or_null('kept.purchased_at') }} as purchased_at

from {{ history_so_far() }} as kept
left join {{ ref('changed_purchases') }} as changed on kept.purchase_id = changed.purchase_id
where
    kept.verdict is null
    and changed.purchase_id is null
    and kept.purchase_id not in (select shown.purchase_id from {{ ref('input_purchases') }} as shown)
    -- An empty table tells nothing about any line, so the verdicts wait for one that has rows.
    and exists (select 1 from {{ ref('input_purchases') }})
