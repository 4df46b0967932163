{{ config(meta={'primary_key': ['item_id'], 'indexed_by': [['product_key']]}) }}

select
    item_id,
    title,
    coalesce(is_available, false) as is_available,
    case
        when {{ product_of('items') }} is null then item_id
        else min(item_id) over (partition by {{ product_of('items') }})
    end as product_key

from {{ ref('input_items') }} as items
