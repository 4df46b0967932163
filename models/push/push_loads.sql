{{ config(materialized='view') }}

{% set names = tables_that_grow_old() %}
{% set written_time = "nullif(" ~ remove_matches('loads.remark', '^[^0-9]*| UTC$') ~ ", '')" %}

-- `sender load` writes the time into the table's comment. This is a view, so that a new load counts without a build.
select
    loads.table_name,
    coalesce({{ as_timestamp(written_time) }}, dating.began_at) as loaded_at,
    {{ setting('max_load_age_days') }} as max_age_days

from {{ table_remarks() }} as loads
cross join {{ ref('load_dating') }} as dating
where {{ 'loads.table_name in (' ~ literals(names) ~ ')' if names else 'false' }} and loads.remark like 'Made by sender load%'
