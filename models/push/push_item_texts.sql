{{ config(enabled=uses('translations'), materialized='view') }}

select * from {{ ref('shop_item_texts') }}
