{{ config(materialized='view') }}

-- A view, so that the sender reads consent and address as they are at the push.
select * from {{ ref('input_customers') }}
