{{ config(enabled=uses('kinds'), materialized='table', meta={'primary_key': ['customer_id', 'kind']}) }}

with

priorities as (

    {% for variant in variants() %}
        {% set variant_number = loop.index %}
        {% for kind in variant.mails %}
            {{ 'union all' if variant_number > 1 or not loop.first }}
            select
                {{ variant_number }} as variant_number,
                {{ text_or_null(kind, 32) }} as kind,
                {{ loop.index }} as priority
        {% endfor %}
    {% endfor %}

)

select
    offers.customer_id,
    offers.kind,
    row_number() over (partition by offers.customer_id order by min(priorities.priority)) as priority,
    max(mailed.last_mailed_on) as kind_mailed_on,
    count(offers.item_id) > 0 as has_items,
    count(case when not offers.has_ordinary_picks then 1 end) = 0 as has_ordinary_picks,
    count(case when offers.is_ended_by_purchase then 1 end) > 0 as is_ended_by_purchase

from {{ ref('kind_offers') }} as offers
inner join {{ ref('mail_audience') }} as audience on offers.customer_id = audience.customer_id
inner join priorities on audience.variant_number = priorities.variant_number and offers.kind = priorities.kind
left join {{ ref('mailed_kinds') }} as mailed on offers.customer_id = mailed.customer_id and offers.kind = mailed.kind
group by offers.customer_id, offers.kind
