-- What is left of each quota, after the mail that has gone out since the build counted it.
with

uncounted as (

    select
        quotas.quota_id,
        count(*) as picks,
        sum((quotas.quota_id, picks.item_id) in (select listed.* from quota_items as listed)) as exposures

    from quotas
    inner join quota_picks as picks
        on quotas.counted_through < picks.delivery_id and picks.push_day between quotas.starts_on and quotas.ends_on
    where
        quotas.is_for_everyone
        or (quotas.task_id, picks.customer_id) in (select listed.* from task_customers as listed)
    group by quotas.quota_id

),

items_listed as (

    select
        quota_id,
        json_group_array(item_id) as item_ids

    from quota_items
    group by quota_id

)

select
    quotas.task_id,
    quotas.share,
    quotas.is_cap,
    quotas.is_for_everyone,
    -- Any pick to a share's audience raises its need.
    quotas.remaining + coalesce(quotas.share * uncounted.picks - uncounted.exposures, 0) as remaining,
    coalesce(items_listed.item_ids, '[]') as item_ids

from quotas
left join uncounted on quotas.quota_id = uncounted.quota_id
left join items_listed on quotas.quota_id = items_listed.quota_id
