{{ config(enabled=uses('kinds'), meta={'primary_key': ['kind']}) }}

with

offered as (

    select
        kind,
        count(distinct customer_id) as readers

    from {{ ref('push_offers') }}
    group by kind

),

demand as (

    select distinct
        kinds.kind,
        {{ text_or_null('', 10) }} as occasion,
        {{ as_timestamp('null') }} as not_before,
        {{ as_timestamp('null') }} as not_after,
        coalesce(offered.readers, 0) as readers,
        false as is_sold_out

    from {{ ref('kind_priorities') }} as kinds
    left join offered on kinds.kind = offered.kind
    where kinds.kind in ({{ literals(kinds_in_use()) }})

    {% if uses('campaigns') %}
        union all

        select
            campaigns.kind,
            campaigns.occasion,
            campaigns.not_before,
            campaigns.not_after,
            count(readers.customer_id) as readers,
            campaigns.has_items and stocked.kind is null as is_sold_out

        from {{ ref('campaign_settings') }} as campaigns
        left join {{ ref('campaign_customers') }} as readers on campaigns.kind = readers.kind
        left join {{ ref('campaign_items') }} as stocked
            on campaigns.kind = stocked.kind and stocked.popularity_rank = 1 and stocked.is_available
        group by
            campaigns.kind, campaigns.occasion, campaigns.not_before, campaigns.not_after, campaigns.has_items,
            stocked.kind
    {% endif %}

)

select
    demand.*,
    {{ 'pooled.kind is not null' if uses('coupons') else 'false' }} as needs_code

from demand
{% if uses('coupons') %}
    left join {{ ref('coupon_kinds') }} as pooled on demand.kind = pooled.kind and demand.occasion = pooled.occasion
{% endif %}
