{{ config(enabled=uses('catalog_history'), meta={'primary_key': ['item_id', 'variant_id', 'spell']}) }}

{# After so many days without a build, nobody knows when a thing has changed. #}
{% set longest_gap_days = 14 %}
{# If more than this share of the catalog sells out or appears at once, that is an import. A few items never are. #}
{% set import_share, a_few = 0.5, 3 %}

with

spells as (

    select
        *,
        {% for name in ['title', 'is_available', 'began_at', 'last_seen_at'] %}
            lag({{ name }}) over (partition by item_id, variant_id order by spell) as earlier_{{ name }},
        {% endfor %}
        min(began_at) over (partition by title) as title_seen_at

    from {{ ref('catalog_history') }}

),

sizes as (

    select
        greatest({{ a_few }}, {{ import_share }} * count(*)) as most_new,
        greatest({{ a_few }}, {{ import_share }} * count(case when is_available then 1 end)) as most_sold_out

    from {{ ref('catalog_now') }}
    where variant_id = ''

),

builds as (

    select
        spells.began_at,
        count(case when spells.earlier_is_available and not spells.is_available then 1 end) > max(sizes.most_sold_out)
            as has_lost_the_stock,
        count(case when spells.earlier_title is null then 1 end) > max(sizes.most_new) as is_an_import

    from spells
    cross join sizes
    where spells.variant_id = ''
    group by spells.began_at

)

select
    items.item_id,
    spells.variant_id,
    spells.spell,
    spells.title,
    spells.is_available,
    spells.price,
    spells.began_at,
    spells.last_seen_at,
    coalesce({{ days_between('spells.earlier_last_seen_at', 'spells.began_at') }} <= {{ longest_gap_days }}, false)
        as was_watched,
    -- Under another title, the id may stand for another product now.
    coalesce(
        spells.is_available and not spells.earlier_is_available
        and spells.title = spells.earlier_title
        and {{ days_between('spells.earlier_last_seen_at', 'spells.began_at') }} <= {{ longest_gap_days }}
        and not coalesce(before_it.has_lost_the_stock, false),
        false
    ) as has_returned,
    coalesce(
        spells.earlier_title is null and spells.variant_id = ''
        and spells.began_at = spells.title_seen_at
        and {{ days_between('spells.build_before_at', 'spells.began_at') }} <= {{ longest_gap_days }}
        and not builds.is_an_import,
        false
    ) as is_new

from spells
inner join {{ ref('shop_items') }} as items on {{ id_from_text('spells.item_id', 'item_id') }} = items.item_id
left join builds on spells.began_at = builds.began_at
left join builds as before_it on spells.earlier_began_at = before_it.began_at
