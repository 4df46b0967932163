select * from {{ ref('stg_prestashop__order_lines') }}
