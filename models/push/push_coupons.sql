{{ config(enabled=uses('coupons'), materialized='view') }}

-- A view, so that new codes count without a build. Shops take a code in either case, so two such are one.
select
    min(kind) as kind,
    min(code) as code,
    min(expires_on) as expires_on

from {{ ref('input_coupons') }}
where kind <> '' and {{ character_count('code') }} between 1 and 64
group by lower(code)
