{{ config(enabled=uses('promotions'), tags='traffic', meta={'primary_key': ['quota_id', 'starts_on']}) }}

select
    environment,
    task_id,
    quota_id,
    starts_on,
    ends_on,
    goal,
    achieved,
    remaining,
    share,
    is_cap,
    is_for_everyone,
    counted_through

from {{ ref('traffic_quotas') }}
where not is_past
