{{ config(enabled=uses('returning'), materialized='view') }}

with

rounds as (

    select
        back.customer_id,
        count(*) as item_count,
        max(case when back.place <= {{ setting('picks') }} then back.returns_on end) as full_again_on

    from {{ ref('returning_picks') }} as back
    left join {{ ref('best_scores') }} as unseen on back.customer_id = unseen.customer_id
    where
        unseen.customer_id is null
        {% if setting('allow_repurchase') %}
            and back.customer_id not in (select again.customer_id from {{ ref('items_to_buy_again') }} as again)
        {% endif %}
    group by back.customer_id

),

paced as (

    -- As many whole cooldowns as spread their items over the weeks that each must wait.
    select
        rounds.*,
        audience.cooldown_began_on,
        audience.cooldown_days * {{ as_integer('floor(' ~ ratio(
            least_repeat_days() ~ ' * least(rounds.item_count, ' ~ setting('picks') ~ ')',
            'rounds.item_count * audience.cooldown_days'
        ) ~ ')') }} as days_apart

    from rounds
    inner join {{ ref('mail_audience') }} as audience on rounds.customer_id = audience.customer_id

)

select
    customer_id,
    case
        -- What is not back today is in no shortlist of this build, however long the build serves.
        when full_again_on > {{ today() }} then greatest(full_again_on, {{ today(setting('max_build_age_days') + 1) }})
        else {{ add_days('cooldown_began_on', 'days_apart') }}
    end as picks_due_on

from paced
