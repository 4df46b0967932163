-- What is left of each quota, after the mail that has gone out since the build counted it.
with

tasks as (

    select distinct
        task_id,
        starts_on,
        ends_on,
        is_for_everyone,
        counted_through

    from quotas

),

uncounted as (

    select
        tasks.task_id,
        picks.item_id,
        count(*) as picks

    from tasks
    inner join quota_picks as picks
        on tasks.counted_through < picks.delivery_id and picks.push_day between tasks.starts_on and tasks.ends_on
    where
        tasks.is_for_everyone
        or exists (
            select 1 from task_customers as listed
            where listed.task_id = tasks.task_id and listed.customer_id = picks.customer_id
        )
    group by tasks.task_id, picks.item_id

),

by_task as (

    select
        task_id,
        sum(picks) as picks

    from uncounted
    group by task_id

),

by_quota as (

    select
        quotas.quota_id,
        sum(uncounted.picks) as exposures,
        json_group_array(quota_items.item_id) as item_ids

    from quotas
    inner join quota_items on quotas.quota_id = quota_items.quota_id
    left join uncounted on quotas.task_id = uncounted.task_id and quota_items.item_id = uncounted.item_id
    group by quotas.quota_id

)

select
    quotas.task_id,
    quotas.share,
    quotas.is_cap,
    quotas.is_for_everyone,
    -- Any pick to a share's audience raises its need.
    quotas.remaining + coalesce(quotas.share * by_task.picks, 0) - coalesce(by_quota.exposures, 0) as remaining,
    coalesce(by_quota.item_ids, '[]') as item_ids

from quotas
left join by_task on quotas.task_id = by_task.task_id
left join by_quota on quotas.quota_id = by_quota.quota_id
