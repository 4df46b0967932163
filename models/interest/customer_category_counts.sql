{{ config(materialized='view') }}

with

unpivoted as (

    select
        records.customer_id,
        categories.category_number,
        categories.category,
        {{ nth_of('categories.category_number', category_columns() or ['0']) }} as purchase_count

    from {{ ref('customer_interest_record') }} as records
    cross join {{ ref('shop_categories') }} as categories

)

select * from unpivoted
where purchase_count > 0
