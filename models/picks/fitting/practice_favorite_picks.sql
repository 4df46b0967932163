{# A loss is clear when it is so many times its standard error. #}
{% set clear_loss = 2.5 %}

with

scored as (

    select
        outcomes.customer_id,
        outcomes.item_id,
        outcomes.is_favorite,
        outcomes.was_bought,
        {{ rounded_score(weighted_signals('outcomes')) }} as score

    from {{ ref('practice_outcomes') }} as outcomes

),

shortlists as (

    select
        *,
        row_number() over (partition by customer_id, is_favorite order by score desc, item_id asc) as place

    from scored

),

choices as (

    select slots.number as favorite_picks

    from {{ ref('practice_totals') }}
    cross join {{ numbers_up_to(setting('picks'), 'slots') }}

),

mails as (

    -- The mail that each customer would have had at the cutoff, with each number of slots kept for their favorite.
    select
        shortlists.customer_id,
        shortlists.was_bought,
        choices.favorite_picks,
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
        favorite_picks,
        sum(was_bought) as bought,
        first_value(sum(was_bought)) over (partition by customer_id order by favorite_picks) - sum(was_bought) as lost

    from mails
    where slot <= {{ setting('picks') }}
    group by customer_id, favorite_picks

)

select
    choices.favorite_picks,
    {{ ratio('sum(hits.bought)', 'count(hits.bought) * ' ~ setting('picks')) }} as share_bought,
    coalesce(sum(hits.lost) > {{ clear_loss }} * sqrt(sum(hits.lost * hits.lost)), false) as is_clearly_worse_than_one

from choices
left join hits on choices.favorite_picks = hits.favorite_picks
group by choices.favorite_picks
