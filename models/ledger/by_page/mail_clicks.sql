{{ config(
    materialized=kept_by_page(),
    pre_hook="{{ drop_changed_pages('clicked_pages') }}",
    on_schema_change='sync_all_columns',
    tags='traffic',
    meta={'primary_key': ['delivery_id', 'position'], 'indexed_by': [['seal']]},
) }}

{# A security gateway follows every link of a mail within a few seconds, whenever the mail reaches it. #}
{% set burst_seconds = 5 %}
{# A slower one still does so within a minute of sending. Where there is one link, only great haste tells it. #}
{% set arrival_seconds, one_link_seconds = 60, 10 %}

with

clicks as (

    select
        responses.response_id,
        responses.delivery_id,
        responses.position,
        responses.occurred_at,
        deliveries.sent_at

    from {{ ref('stg_ledger__responses') }} as responses
    {{ then_join() }} {{ ref('customer_deliveries') }} as deliveries on responses.delivery_id = deliveries.delivery_id
    where
        {{ on_unread_pages('responses.delivery_id', 'clicked_pages') }}
        and responses.kind = 'click'
        and responses.position is not null

),

in_company as (

    select
        clicks.delivery_id,
        clicks.position,
        clicks.occurred_at,
        clicks.sent_at,
        count(distinct picks.position) as links,
        count(distinct others.position) as links_followed_with_it

    from clicks
    left join {{ ref('delivery_picks') }} as picks on clicks.delivery_id = picks.delivery_id and picks.has_link
    inner join {{ ref('stg_ledger__responses') }} as others
        on
            clicks.delivery_id = others.delivery_id
            and others.kind = 'click'
            and (
                others.occurred_at between {{ add_seconds('clicks.occurred_at', -burst_seconds) }}
                and {{ add_seconds('clicks.occurred_at', burst_seconds) }}
                or greatest(clicks.occurred_at, others.occurred_at)
                <= {{ add_seconds('clicks.sent_at', arrival_seconds) }}
            )
    group by clicks.response_id, clicks.delivery_id, clicks.position, clicks.occurred_at, clicks.sent_at

),

judged as (

    select
        *,
        case
            when links > 1 then links_followed_with_it >= links
            else occurred_at <= {{ add_seconds('sent_at', one_link_seconds) }}
        end as is_scan

    from in_company

),

clicked as (

    select
        delivery_id,
        position,
        count(case when is_scan then 1 end) > 0 as was_scanned,
        min(case when not is_scan then occurred_at end) as clicked_at

    from judged
    group by delivery_id, position

)

-- With what its readers need of the mail, so that none of them has to go back to the ledger for each click.
select
    clicked.*,
    deliveries.environment,
    deliveries.customer_id,
    deliveries.push_day,
    deliveries.kind,
    deliveries.segment,
    case when clicked.position > 0 then picks.item_id end as item_id,
    coalesce(picks.reason_kind, 'none') as reason_kind,
    {{ seal_as_read('pages') }} as seal

from clicked
{{ then_join() }} {{ ref('customer_deliveries') }} as deliveries on clicked.delivery_id = deliveries.delivery_id
{{ then_join() }} {{ ref('clicked_pages') }} as pages on deliveries.page = pages.page
-- The button has the position 0, and counts under the first pick as the whole mail does.
left join {{ ref('delivery_picks') }} as picks
    on clicked.delivery_id = picks.delivery_id and greatest(clicked.position, 1) = picks.position
