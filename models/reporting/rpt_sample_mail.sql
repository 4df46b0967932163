with

reader as (

    select
        audience.customer_id,
        audience.segment,
        audience.favorite_category

    from {{ ref('push_audience') }} as audience
    where
        audience.value_order <= 1000
        and exists (
            select 1 from {{ ref('push_candidates') }} as candidates
            where candidates.customer_id = audience.customer_id and candidates.weight > 0
        )
    order by audience.value_order
    limit 1

),

likeliest as (

    select
        reader.segment,
        reader.favorite_category,
        items.item_id,
        items.title,
        items.description,
        items.price,
        items.url,
        candidates.reason_kind,
        candidates.reason,
        row_number() over (order by candidates.is_favorite desc, candidates.weight desc, items.item_id asc) as position

    from reader
    inner join {{ ref('push_candidates') }} as candidates on reader.customer_id = candidates.customer_id
    inner join {{ ref('push_items') }} as items on candidates.item_id = items.item_id and items.environment = 'prod'
    where candidates.weight > 0

)

select * from likeliest
where position <= {{ setting('picks') }}
