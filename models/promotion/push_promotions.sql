{{ config(meta={'primary_key': ['environment', 'customer_id', 'item_id']}) }}

-- The allotment, then the reserves, who step in for a refused recipient or serve a later day of this mart.
select
    offers.environment,
    offers.customer_id,
    offers.item_id,
    row_number() over (
        partition by offers.environment
        order by
            case when allotment.item_id is null then 1 else 0 end asc,
            {{ steady('offers.affinity') }} desc,
            offers.lot asc
    ) as promotion_order,
    allotment.item_id is not null as is_allotted,
    offers.affinity,
    offers.is_favorite,
    'promoted' as reason_kind,
    'Featured by our shop' as reason

from {{ ref('promotion_offers') }} as offers
left join {{ ref('promotion_allotment') }} as allotment
    on
        offers.environment = allotment.environment
        and offers.customer_id = allotment.customer_id
        and offers.item_id = allotment.item_id
