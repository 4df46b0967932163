{{ config(meta={'primary_key': ['item_id']}) }}

{# An extra is hardly ever bought alone, and costs at most this much of what the order's other lines do. #}
{% set most_alone, most_amount = 0.02, 0.3 %}
{# One that is shipped must also be in this share of all orders, and nearly always be bought singly. #}
{% set least_share_of_orders, most_in_numbers = 0.2, 0.05 %}
{% set titles = [
    '(^| )(e-?)?gift ?(card|certificate|voucher)[^a-z]*$',
    '(^| )((geschenk)?gutschein|geschenkkarte|cadeaubon|(carte|chèque)[ -]cadeau|tarjeta (de )?regalo)[^a-z]*$',
    '礼品卡$|禮品卡$',
    '(shipping|package|parcel|delivery) (protection|insurance)|assurance colis',
    '(versand|transport|paket|sendungs)(versicherung|schutz)',
    '^(tip|trinkgeld|pourboire|propina)$',
] %}

with

catalog as (

    select count(case when price > 0 then 1 end) > count(case when price = 0 then 1 end) as has_prices

    from {{ ref('input_items') }}

),

extras as (

    select * from {{ ref('item_sales_habits') }}
    where orders >= 5 and share_alone <= {{ most_alone }} and amount_against_others <= {{ most_amount }}

),

judged as (

    -- The first reason that fits decides. The shop's own word comes before all that is inferred.
    select
        shop.item_id,
        shop.title,
        {{ is_item_in('never_offer', 'shop.item_id') }} as is_never_offered,
        case
            when {{ is_item_in('not_merchandise', 'shop.item_id') }} then 'the var not_merchandise names it'
            when {{ is_item_in('merchandise', 'shop.item_id') }} or shop.is_merchandise then null
            when not shop.is_merchandise then 'the shop marks it as a gift card, a fee or the like'
            when shop.price = 0 and not shop.has_price_range and catalog.has_prices then 'it costs nothing'
            when extras.amount_against_others = 0 then 'it is only ever given away with an order'
            when extras.item_id is not null and not {{ flag_or_null(columns_of(ref('input_items')), 'needs_shipping') }}
                then 'it is not shipped, costs little and is never bought alone'
            when
                extras.orders >= 10
                and extras.share_of_orders >= {{ least_share_of_orders }}
                and extras.share_in_numbers <= {{ most_in_numbers }}
                then 'it is added to many orders, costs little and is never bought alone'
            when {{ matches('lower(trim(shop.title))', titles | join('|')) }}
                then 'its title is that of a gift card, a tip or an insurance'
        end as why_no_merchandise

    from {{ ref('input_items') }} as shop
    cross join catalog
    left join extras on shop.item_id = extras.item_id

)

select
    item_id,
    title,
    coalesce(why_no_merchandise, 'the var never_offer names it') as reason,
    why_no_merchandise is null as is_merchandise

from judged
where why_no_merchandise is not null or is_never_offered
