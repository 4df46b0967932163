{{ config(enabled=uses('kinds')) }}

select customer_id from {{ ref('mail_audience') }}
