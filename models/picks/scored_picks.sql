{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'ranked_customers.customer_id'}) }}

-- depends_on: {{ ref('ranked_customers') }}

with

eligible as (

    select
        signals.*,
        {{ rounded_score(weighted_signals('signals')) }} as score

    from {{ ref('candidate_signals') }} as signals
    where not signals.is_practice and {{ is_new_to_customer('signals.customer_id', 'signals.item_id') }}

),

titled as (

    select
        *,
        row_number() over (partition by customer_id, title_number order by score desc, item_id asc) as place_in_title

    from eligible

),

ranked as (

    -- One shortlist inside the favorite category and one outside: favorite_picks divides the slots.
    select
        *,
        row_number() over (partition by customer_id, is_favorite order by score desc, item_id asc) as place

    from titled
    where place_in_title = 1

)

select
    customer_id,
    item_id,
    is_favorite,
    score,
    place,
    -- A signal's part is what it adds to this item, beyond what it adds to the shop's average candidate.
    {% for name in signal_names() %}
        {{ of_signal(name, 'weight') }} * (coalesce({{ quoted(name) }}, 0) - {{ of_signal(name, 'usual_value') }})
            as {{ quoted(name) }},
    {% endfor %}
    item_number,
    has_votes,
    voter_steps_back,
    lookalike_steps_back

from ranked
where place <= {{ shortlist_length() }}
