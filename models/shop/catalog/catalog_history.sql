{{ config(enabled=uses('catalog_history'), meta={'primary_key': ['item_id', 'variant_id', 'spell']}) }}

{% set days_kept = 90 %}
{% set now = as_timestamp(timestamp_literal(shop_now())) %}

with

-- It reads its own last state, which is why `--full-refresh` loses nothing.
kept as (

    {% if columns_of(this) %}
        select
            *,
            spell = max(spell) over (partition by item_id, variant_id) as is_last

        from {{ this }}
    {% else %}
        select
            *,
            0 as spell,
            {{ now }} as began_at,
            {{ now }} as last_seen_at,
            {{ now }} as build_before_at,
            true as is_last

        from {{ ref('catalog_now') }}
        where false
    {% endif %}

),

compared as (

    select
        shown.*,
        coalesce(kept.spell, 0) as last_spell,
        coalesce(
            shown.title = kept.title
            and shown.is_available = kept.is_available
            and coalesce(shown.price, 0) = coalesce(kept.price, 0),
            false
        ) as is_unchanged

    from {{ ref('catalog_now') }} as shown
    left join kept on shown.item_id = kept.item_id and shown.variant_id = kept.variant_id and kept.is_last

)

-- An item that the shop does not show has not sold out: it is merely not seen, as after an import that broke off.
select
    kept.item_id,
    kept.variant_id,
    {{ as_integer('kept.spell') }} as spell,
    kept.title,
    kept.is_available,
    kept.price,
    kept.build_before_at,
    kept.began_at,
    case when kept.is_last and compared.is_unchanged then {{ now }} else kept.last_seen_at end as last_seen_at

from kept
left join compared on kept.item_id = compared.item_id and kept.variant_id = compared.variant_id
where kept.is_last or kept.last_seen_at > {{ today(-days_kept) }}

union all

select
    item_id,
    variant_id,
    {{ as_integer('last_spell + 1') }} as spell,
    title,
    is_available,
    price,
    (select max(kept.last_seen_at) from kept) as build_before_at,
    {{ now }} as began_at,
    {{ now }} as last_seen_at

from compared
where not is_unchanged
