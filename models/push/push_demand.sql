{{ config(enabled=uses('kinds'), meta={'primary_key': ['kind']}) }}

select
    offers.kind,
    {{ text_or_null(none, 10) }} as occasion,
    {{ as_timestamp('null') }} as not_before,
    {{ as_timestamp('null') }} as not_after,
    count(distinct offers.customer_id) as readers

from {{ ref('push_offers') }} as offers
{% if uses('campaigns') %}
    where offers.kind not in (select campaigns.kind from {{ ref('campaign_settings') }} as campaigns)
{% endif %}
group by offers.kind

{% if uses('campaigns') %}
    union all

    select
        campaigns.kind,
        campaigns.occasion,
        campaigns.not_before,
        campaigns.not_after,
        count(readers.customer_id) as readers

    from {{ ref('campaign_settings') }} as campaigns
    left join {{ ref('campaign_customers') }} as readers on campaigns.kind = readers.kind
    group by campaigns.kind, campaigns.occasion, campaigns.not_before, campaigns.not_after
{% endif %}
