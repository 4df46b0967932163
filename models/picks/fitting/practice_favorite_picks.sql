{# Slots cost next to nothing if they lose at most this share of the purchases, with a standard error to spare. #}
{% set bearable_loss = 0.02 %}
{# The ranking foresees something if its picks beat chance by so many standard errors, and so many purchases more. #}
{% set clear_lead, spare_purchases = 3, 5 %}

with

scored as (

    select
        outcomes.customer_id,
        outcomes.item_id,
        outcomes.is_favorite,
        outcomes.was_bought,
        customers.favorite_category_number is not null as has_favorite,
        {{ rounded_score(weighted_signals('outcomes')) }} as score

    from {{ ref('practice_outcomes') }} as outcomes
    inner join {{ ref('ranked_customers') }} as customers
        on outcomes.customer_id = customers.customer_id and customers.is_practice

),

shortlists as (

    select
        *,
        count(case when is_favorite then 1 end) over (partition by customer_id) as favorite_count,
        avg({{ as_double('was_bought') }}) over (partition by customer_id) as chance,
        row_number() over (partition by customer_id, is_favorite order by score desc, item_id asc) as place

    from scored

),

choices as (

    select slots.number - 1 as favorite_picks

    from {{ ref('practice_totals') }}
    cross join {{ numbers_up_to(setting('picks') + 1, 'slots') }}

),

mails as (

    -- The mail that each customer would have had at the cutoff, with each number of slots kept for their favorite.
    select
        shortlists.customer_id,
        shortlists.was_bought,
        shortlists.chance,
        choices.favorite_picks,
        -- A kept slot for which there is no candidate goes to a fallback, which is hardly ever bought.
        case
            when shortlists.has_favorite then greatest(choices.favorite_picks - shortlists.favorite_count, 0)
            else 0
        end as fallbacks,
        row_number() over (
            partition by shortlists.customer_id, choices.favorite_picks
            order by
                shortlists.is_favorite and shortlists.place <= choices.favorite_picks desc,
                shortlists.score desc,
                shortlists.item_id asc
        ) as slot

    from shortlists
    cross join choices
    where shortlists.place <= {{ setting('picks') }}

),

hits as (

    select
        customer_id,
        favorite_picks,
        sum(chance) as by_chance,
        sum(case when slot + fallbacks <= {{ setting('picks') }} then was_bought else 0 end) as bought

    from mails
    where slot <= {{ setting('picks') }}
    group by customer_id, favorite_picks

),

losses as (

    select
        *,
        first_value(bought) over (partition by customer_id order by favorite_picks) - bought as lost

    from hits

),

totals as (

    select
        choices.favorite_picks,
        count(losses.bought) as mails,
        coalesce(sum(losses.bought), 0) as bought,
        coalesce(sum(losses.by_chance), 0) as by_chance,
        coalesce(sum(losses.lost) + sqrt(sum(losses.lost * losses.lost)), 0) as may_lose

    from choices
    left join losses on choices.favorite_picks = losses.favorite_picks
    group by choices.favorite_picks

)

select
    favorite_picks,
    {{ ratio('bought', 'mails * ' ~ setting('picks')) }} as share_bought,
    -- Where nothing is foreseen, as in a small shop, there is nothing to lose.
    may_lose <= {{ bearable_loss }} * bought
    or first_value(bought < by_chance + {{ clear_lead }} * sqrt(by_chance) + {{ spare_purchases }})
        over (order by favorite_picks) as is_harmless

from totals
