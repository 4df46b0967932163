{{ config(enabled=uses('kinds') and uses('coupons'), materialized='table', meta={
    'primary_key': ['kind', 'occasion'],
}) }}

-- It keeps its own last state: a kind whose codes have all been taken out of the pool must wait, and not go without.
select distinct
    coupons.kind,
    {% if uses('campaigns') %}
        coalesce(campaigns.occasion, '') as occasion
    {% else %}
        {{ text_or_null('', 10) }} as occasion
    {% endif %}

from {{ ref('input_coupons') }} as coupons
{% if uses('campaigns') %}
    left join {{ ref('campaign_settings') }} as campaigns on coupons.kind = campaigns.kind
{% endif %}
where coupons.kind is not null

{% if columns_of(this) %}
    union

    select
        kind,
        occasion

    from {{ this }}
    where {{ takes_coupons('kind') }}
{% endif %}
