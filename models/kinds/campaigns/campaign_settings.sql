{{ config(enabled=uses('campaigns'), materialized='table', meta={'primary_key': ['kind']}) }}

{% for campaign in campaigns() %}
    {{ 'union all' if not loop.first }}
    select
        {{ text_or_null(campaign.name, 32) }} as kind,
        {{ text_or_null(campaign['from'].date(), 10) }} as occasion,
        {{ as_timestamp(timestamp_literal(campaign['from'])) }} as not_before,
        {{ as_timestamp(timestamp_literal(campaign.until)) }} as not_after,
        {{ campaign['items'] is not none }} as has_items,
        {{ campaign['items'] is none and not campaign.has_no_items }} as has_ordinary_picks,
        {{ text_or_null(campaign.link, 2000) }} as link,
        {{ text_or_null(campaign.picture, 2000) }} as picture
{% endfor %}
