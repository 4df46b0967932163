{{ config(enabled='new_arrivals' in kinds_in_use()) }}

{# For how many days an item is new. #}
{% set days_new = 14 %}
{# A category fits someone if it is their favorite, or makes up this share of their purchases. #}
{% set least_share = 0.25 %}

with

arrivals as (

    select
        item_id,
        min(case when is_available then began_at end) as arrived_at

    from {{ ref('catalog_changes') }}
    where variant_id = ''
    group by item_id
    having count(case when is_new then 1 end) > 0

),

new_items as (

    select
        arrivals.item_id,
        categories.category_number,
        row_number() over (
            partition by categories.category_number order by arrivals.arrived_at desc, arrivals.item_id desc
        ) as place

    from arrivals
    inner join {{ ref('shop_items') }} as items on arrivals.item_id = items.item_id
    inner join {{ ref('shop_item_categories') }} as categories on arrivals.item_id = categories.item_id
    left join {{ ref('item_variants') }} as variants on arrivals.item_id = variants.item_id
    where
        items.is_available
        and arrivals.arrived_at >= {{ today(-days_new) }}
        and coalesce(variants.lead_item_id, arrivals.item_id) = arrivals.item_id
        -- What was sold well before is not new, and nor is another size of it.
        and arrivals.item_id not in (
            select sold.item_id from {{ ref('customer_items') }} as sold
            where sold.first_bought_at < {{ today(-2 * days_new) }}
        )

),

tastes as (

    select
        counts.customer_id,
        counts.category_number,
        {{ ratio('counts.purchase_count', 'sum(counts.purchase_count) over (partition by counts.customer_id)') }}
            as share,
        counts.category_number = audience.favorite_category_number as is_favorite

    from {{ ref('customer_category_counts') }} as counts
    inner join {{ ref('mail_audience') }} as audience on counts.customer_id = audience.customer_id

)

select
    tastes.customer_id,
    new_items.item_id,
    tastes.share as score

from tastes
inner join new_items on tastes.category_number = new_items.category_number
where
    (tastes.is_favorite or tastes.share >= {{ least_share }})
    and new_items.place <= {{ shortlist_length() }}
    and {{ is_new_to_customer('tastes.customer_id', 'new_items.item_id') }}
