{{ config(enabled=uses('promotions'), meta={'primary_key': ['environment', 'customer_id', 'item_id']}) }}

select
    offers.environment,
    offers.customer_id,
    offers.item_id,
    row_number() over (
        partition by offers.environment
        order by {{ rounded_for_sorting('offers.affinity') }} desc, offers.tie_break_draw asc
    ) as promotion_order,
    allotment.item_id is not null as is_allotted,
    offers.affinity,
    offers.is_favorite,
    'promoted' as reason_kind,
    phrases.text as reason

from {{ ref('promotion_offers') }} as offers
inner join {{ ref('customer_languages') }} as spoken on offers.customer_id = spoken.customer_id
left join {{ ref('shop_phrases') }} as phrases
    on spoken.language = phrases.language and phrases.phrase = 'reason_promoted'
left join {{ ref('promotion_allotment') }} as allotment
    on
        offers.environment = allotment.environment
        and offers.customer_id = allotment.customer_id
        and offers.item_id = allotment.item_id
