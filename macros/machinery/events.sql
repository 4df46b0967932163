{#
    Every exposure, click and like, once: environment, happened_on, customer_id, item_id, event, exp_id.

    A macro, not a view, so that the conditions reach each branch: MySQL would copy the whole union first.
#}
{% macro counted_events(on_item='item_id is not null', mailed_since="date '1900-01-01'") %}
    {% for environment, log in [('prod', ref('behavior_events')), ('prepub', ref('debug_events'))] %}
        {# An event that was delivered twice counts once, on its first day. #}
        select
            '{{ environment }}' as environment,
            min(happened_on) as happened_on,
            min(customer_id) as customer_id,
            item_id,
            min(event) as event,
            min(exp_id) as exp_id
        from {{ log }}
        where problem is null and {{ on_item }}
        group by item_id, event_key

        union all
    {% endfor %}

    select deliveries.environment, deliveries.push_day, deliveries.customer_id, picks.item_id, 'expose', 'mail'
    from {{ ref('customer_deliveries') }} as deliveries
    inner join {{ ref('delivery_picks') }} as picks on deliveries.delivery_id = picks.delivery_id
    where
        deliveries.may_have_arrived
        and deliveries.delivery_id <= (select counted_through from {{ ref('ledger_position') }})
        and deliveries.push_day >= {{ mailed_since }}
        and {{ on_item }}

    union all

    select environment, cast(clicked_at as date), customer_id, item_id, 'click', 'mail'
    from {{ ref('mail_clicks') }}
    where clicked_at is not null and {{ on_item }}
{% endmacro %}
