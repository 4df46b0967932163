with

sales as (

    select
        item_id,
        coalesce(amount, 0) as amount,
        {{ week_start('push_day') }} = {{ week_start(today(-7)) }} as is_last_week

    from {{ ref('rpt_attributed_purchases') }}

),

totals as (

    select
        item_id,
        count(*) as purchases,
        sum(amount) as revenue,
        count(case when is_last_week then 1 end) as last_week_purchases,
        sum(case when is_last_week then amount else 0 end) as last_week_revenue

    from sales
    group by item_id

)

select
    totals.*,
    items.title

from totals
left join {{ ref('shop_items') }} as items on totals.item_id = items.item_id
