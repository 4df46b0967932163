{% set outcomes = {
    'deliveries': "'sent', 'failed', 'unknown', 'sending'",
    'sent': "'sent'",
    'failed': "'failed'",
    'in_doubt': "'unknown', 'sending'",
    'put_off': "'deferred'",
    'held_out': "'held_out'",
} %}
{% set answers = {
    'unsubscribes': 'unsubscribe',
    'bounces': 'bounce',
    'complaints': 'complaint',
    'refusals': 'refusal',
    'clicks': 'click',
    'scanner_clicks': 'scan',
    'purchases': 'purchase',
} %}

with

mails as (

    select
        {{ week_start('push_day') }} as week_start,
        kind,
        segment,
        reason_kind,
        {% for name, statuses in outcomes.items() %}
            sum(case when status in ({{ statuses }}) then deliveries else 0 end) as {{ name }},
        {% endfor %}
        sum(case when status = 'sent' then tracked else 0 end) as tracked,
        sum(picks) as picks

    from {{ ref('mail_counts') }}
    group by {{ week_start('push_day') }}, kind, segment, reason_kind

),

answered as (

    select
        {{ week_start('push_day') }} as week_start,
        kind,
        segment,
        reason_kind,
        {% for name, answer in answers.items() %}
            count(case when answer = '{{ answer }}' then 1 end) as {{ name }},
        {% endfor %}
        sum(amount) as revenue

    from {{ ref('rpt_answers') }}
    group by {{ week_start('push_day') }}, kind, segment, reason_kind

)

select
    mails.week_start,
    mails.kind,
    mails.segment,
    mails.reason_kind,
    {% for name in outcomes %}
        {{ as_integer('mails.' ~ name) }} as {{ name }},
    {% endfor %}
    {{ as_integer('mails.tracked') }} as tracked,
    {{ as_integer('mails.picks') }} as picks,
    {% for name in answers %}
        coalesce(answered.{{ name }}, 0) as {{ name }},
    {% endfor %}
    coalesce(answered.revenue, 0) as revenue

from mails
left join answered
    on
        mails.week_start = answered.week_start
        and mails.kind = answered.kind
        and mails.segment = answered.segment
        and mails.reason_kind = answered.reason_kind
