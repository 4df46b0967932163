select
    customer.customer_id,
    case
        when forgotten.customer_id is null then concat_ws(' ', customer.first_name, customer.last_name)
    end as name,
    case when forgotten.customer_id is null then customer.email end as email,
    customer.active as is_active,
    customer.store_id

from {{ sakila_table('customer') }} as customer
left join {{ ref('stg_ledger__forgotten') }} as forgotten
    on {{ id_text('customer.customer_id') }} = forgotten.customer_id
