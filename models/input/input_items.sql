select {{ item_columns(shop_table('items'), shop_id('items', 'item_id')) }}

from {{ shop_table('items') }} as shop
