{{ config(
    enabled=uses('traffic'),
    materialized='incremental',
    unique_key='log_day',
    incremental_strategy='delete+insert',
    full_refresh=false,
    meta={'indexed_by': [['log_day', 'reading', 'logged_rows'], ['item_id', 'event_key']]},
) }}

with

unread_days as (

    {{ unread_days('prod') }}

),

parsed as (

    select
        unread_days.*,
        {{ is_json('behavior.content') }} as is_json,
        nullif(trim({{ behavior_field('request_id') }}), '') as request_id,
        {{ behavior_field('user_id') }} as user_id,
        {{ behavior_field('item_id') }} as item_id,
        {{ behavior_field('event') }} as event,
        {{ behavior_field('exp_id') }} as exp_id

    from {{ ref('stg_logs__behavior') }} as behavior
    inner join unread_days on behavior.log_day = unread_days.log_day

),

mapped as (

    select
        *,
        case
            {% for event in ['expose', 'click', 'like'] %}
                when event in ({{ behavior_values(event) }}) then '{{ event }}'
            {% endfor %}
        end as our_event

    from parsed

),

read_events as (

    select
        log_day,
        reading,
        logged_rows,
        happened_on,
        {{ id_from_text('user_id', 'customer_id') }} as customer_id,
        {{ id_from_text('item_id', 'item_id') }} as item_id,
        our_event as event,
        exp_id,
        {{ stable_hash(['request_id', 'user_id', 'item_id', 'our_event']) }} as event_key,
        case
            when happened_on is null then 'malformed day'
            when not coalesce(is_json, false) then 'malformed JSON'
            when item_id is null or event is null then 'no item or event'
            when request_id is null then 'no request id'
            when our_event is null then 'other event'
        end as problem

    from mapped

)

{{ new_and_kept_events('read_events', 'unread_days') }}
