{{ config(meta={'primary_key': ['customer_id']}) }}

with

best_of_each as (

    select
        customer_id,
        max(score) as score

    from {{ ref('personal_picks') }}
    group by customer_id

    union all

    select
        customer_id,
        max(score) as score

    from {{ ref('shelf_picks') }}
    group by customer_id

)

select
    customer_id,
    max(score) as best_score

from best_of_each
group by customer_id
