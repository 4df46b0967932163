{{ config(enabled=uses('kinds')) }}

with

offers as (

    {{ rows_of_kinds(is_live=false) }}

)

select offers.*

from offers
left join {{ ref('shop_items') }} as items on offers.item_id = items.item_id
where offers.item_id is null or items.is_available
