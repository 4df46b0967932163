{{ config(meta={'primary_key': ['customer_id']}) }}

with

ranked as (

    select
        *,
        row_number() over (
            partition by customer_id order by cause = 'forgotten' desc, suppressed_at asc, cause asc
        ) as place

    from {{ ref('suppression_causes') }}
    where not has_returned

)

select
    customer_id,
    cause,
    suppressed_at

from ranked
where place = 1
