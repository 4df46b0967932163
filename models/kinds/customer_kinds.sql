{{ config(enabled=uses('kinds'), materialized='table', meta={'primary_key': ['customer_id', 'kind', 'occasion']}) }}

{{ offers_in(ref('kind_offers')) }}
