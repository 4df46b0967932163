{{ config(enabled=uses('loads'), materialized='view') }}

{% set names = tables_that_grow_old() %}
{% set written_time = "nullif(" ~ remove_matches('loads.remark', '^[^0-9]*| UTC$') ~ ", '')" %}

-- `sender load` writes the time into the table's comment. This is a view, so that a new load counts without a build.
-- Shopify's inventory is not read while the products have their own quantities.
select
    loads.table_name,
    coalesce({{ as_timestamp(written_time) }}, dating.began_at) as loaded_at,
    {{ setting('max_load_age_days') }} as max_age_days

from {{ table_remarks() }} as loads
cross join {{ ref('load_dating') }} as dating
where
    loads.remark like 'Made by sender load%'
    {% if setting('shop') == 'shopify' %}
        and (
            loads.table_name <> 'shopify_inventory'
            or exists (
                select 1 from {{ ref('stg_shopify__variants') }} as variants
                where variants.needs_inventory
            )
        )
    {% endif %}
    and {{ 'loads.table_name in (' ~ literals(names) ~ ')' if names else 'false' }}

{% if uses('subscribers') %}
    union all

    select
        {{ text_or_null('subscribers', 64) }} as table_name,
        min(ages_from_utc) as loaded_at,
        {{ setting('max_load_age_days') }} as max_age_days

    from {{ ref('stg_subscribers__list') }}
    having count(ages_from_utc) > 0
{% endif %}
