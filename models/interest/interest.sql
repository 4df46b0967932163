{{ config(meta={'primary_key': ['customer_id']}) }}

with

largest_counts as (

    select
        customer_id,
        max(purchase_count) as purchase_count

    from {{ ref('customer_category_counts') }}
    group by customer_id

)

select
    records.customer_id,
    coalesce(largest_counts.purchase_count, 0) as interest_record

from {{ ref('customer_interest_record') }} as records
left join largest_counts on records.customer_id = largest_counts.customer_id
