{{ config(meta={'primary_key': ['customer_id']}) }}

with

best_of_each as (

    select
        customer_id,
        count(*) as item_count,
        max(score) as personal,
        {{ as_double('null') }} as fallback

    from {{ ref('personal_picks') }}
    group by customer_id

    union all

    select
        customer_id,
        count(*) as item_count,
        {{ as_double('null') }} as personal,
        max(score) as fallback

    from {{ ref('fallback_picks') }}
    group by customer_id

)

select
    customer_id,
    sum(item_count) as item_count,
    max(personal) as best_personal_score,
    max(fallback) as best_fallback_score

from best_of_each
group by customer_id
