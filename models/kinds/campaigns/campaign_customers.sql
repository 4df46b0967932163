{{ config(enabled=uses('campaigns'), materialized='table', meta={'primary_key': ['customer_id', 'kind']}) }}

{# A campaign that no push can send from this build gets items for only so many readers, to be looked at. #}
{% set readers_to_preview = 2000 %}
{% set coming = coming_campaigns() %}

with

chosen as (

    {% for campaign in campaigns() %}
        {{ 'union all' if not loop.first }}
        select
            {{ text_or_null(campaign.name, 32) }} as kind,
            audience.customer_id,
            audience.ahp_score

        from {{ ref('mail_audience') }} as audience
        {% if campaign.customers %}
            inner join {{ customers_where(campaign.customers) }} as meant on audience.customer_id = meant.customer_id
        {% endif %}
        where {{ campaign in coming }}
    {% endfor %}

)

select
    chosen.kind,
    chosen.customer_id,
    campaigns.not_before < {{ today(setting('max_build_age_days') + 2) }}
    or row_number() over (
        partition by chosen.kind order by chosen.ahp_score is null asc, chosen.ahp_score desc, chosen.customer_id asc
    ) <= {{ readers_to_preview }} as is_prepared

from chosen
inner join {{ ref('campaign_settings') }} as campaigns on chosen.kind = campaigns.kind
