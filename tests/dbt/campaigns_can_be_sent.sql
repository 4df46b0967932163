{{ config(enabled=uses('campaigns')) }}

select concat('Campaign ', campaigns.kind, ': no item of the shop meets its condition on items.') as problem

from {{ ref('campaign_settings') }} as campaigns
where
    campaigns.has_items
    and campaigns.not_after > {{ timestamp_literal(shop_now()) }}
    and campaigns.kind not in (select items.kind from {{ ref('campaign_items') }} as items)

{% for campaign in coming_campaigns() %}
    {% set texts = campaign.words.values() | map('dictsort') | sum(start=[]) %}
    {% for language in texts | map('first') | unique | select %}
        union all

        select 'Campaign {{ campaign.name }}: seeds/phrases.csv has no language {{ language }}.' as problem

        from {{ ref('shop_languages') }}
        where {{ without_region('language') }} = {{ without_region(as_text(literal(language))) }}
        having count(*) = 0
    {% endfor %}
    {% if '{code}' in texts | map('last') | join(' ') %}
        union all

        select 'Campaign {{ campaign.name }}: its words have {code}; load its coupons.' as problem

        from {{ ref('campaign_settings') }}
        where
            kind = '{{ campaign.name }}'
            {% if uses('coupons') %}
                and kind not in (select coupons.kind from {{ ref('input_coupons') }} as coupons)
            {% endif %}
    {% endif %}
{% endfor %}
