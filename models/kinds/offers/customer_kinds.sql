{{ config(meta={'primary_key': ['customer_id']}) }}

with

priorities as (

    {% for variant in variants() %}
        {% set variant_number = loop.index %}
        {% for kind in variant.mails %}
            {{ 'union all' if variant_number > 1 or not loop.first }}
            select
                {{ variant_number }} as variant_number,
                {{ text_or_null(kind, 32) }} as kind,
                {{ loop.index }} as priority,
                {{ text_or_null('picks' if 'picks' in variant.mails else none, 32) }} as kind_afterwards
        {% endfor %}
    {% endfor %}

),

fitting as (

    select
        offers.customer_id,
        offers.kind,
        priorities.kind_afterwards,
        count(offers.item_id) > 0 as kind_has_items,
        count(case when not offers.has_ordinary_picks then 1 end) = 0 as has_ordinary_picks,
        count(case when offers.is_ended_by_purchase then 1 end) > 0 as is_ended_by_purchase,
        row_number() over (partition by offers.customer_id order by min(priorities.priority)) as choice

    from {{ ref('kind_offers') }} as offers
    inner join {{ ref('mail_audience') }} as audience on offers.customer_id = audience.customer_id
    inner join priorities on audience.variant_number = priorities.variant_number and offers.kind = priorities.kind
    group by offers.customer_id, offers.kind, priorities.kind_afterwards

)

select
    fitting.customer_id,
    fitting.kind,
    fitting.kind_afterwards,
    mailed.last_mailed_on as kind_mailed_on,
    fitting.kind_has_items,
    fitting.has_ordinary_picks,
    fitting.is_ended_by_purchase

from fitting
left join {{ ref('mailed_kinds') }} as mailed on fitting.customer_id = mailed.customer_id and fitting.kind = mailed.kind
where fitting.choice = 1
