{{ config(enabled=uses('campaigns')) }}

with

orders as (

    -- A campaign may show no item, or sell others than it shows, so all that its readers bought is counted too.
    select distinct
        mails.kind,
        purchases.customer_id,
        purchases.purchase_id,
        purchases.amount - purchases.refunded_amount as amount

    from {{ ref('turns_by_customer') }} as mails
    inner join {{ ref('campaign_settings') }} as campaigns on mails.kind = campaigns.kind
    left join {{ ref('customer_people') }} as people on mails.customer_id = people.linked_id and people.is_sure
    inner join {{ ref('customer_consumption') }} as purchases
        on coalesce(people.person_id, mails.customer_id) = purchases.customer_id
    where
        mails.environment = 'prod'
        and mails.may_have_arrived
        and {{ was_bought_after('purchases', 'mails') }}

),

spending as (

    select
        kind,
        count(distinct customer_id) as buyers,
        sum(amount) as spent

    from orders
    group by kind

)

select
    campaigns.kind,
    campaigns.not_before,
    {% for measure in ['sent', 'tracked', 'clicks', 'purchases', 'revenue', 'unsubscribes'] %}
        coalesce(kinds.{{ measure }}, 0) as {{ measure }},
    {% endfor %}
    coalesce(spending.buyers, 0) as buyers,
    coalesce(spending.spent, 0) as spent

from {{ ref('campaign_settings') }} as campaigns
left join {{ ref('rpt_kinds') }} as kinds on campaigns.kind = kinds.kind
left join spending on campaigns.kind = spending.kind
