{{ config(meta={'primary_key': ['item_id']}) }}

{# An item may have a twentieth of all slots, and so lead this share of all shortlists. #}
{% set fair_share = setting('picks') / 20 %}
{# Added to the list's length, as among a few customers the same pick is no crowd. #}
{% set spare_customers = 100 %}

with

customers as (

    select count(*) + {{ spare_customers }} as shortlists

    from {{ ref('ranked_customers') }}
    where not is_practice

),

leaders as (

    select
        picks.item_id,
        customers.shortlists,
        {{ ratio('count(*)', 'customers.shortlists') }} as share_of_shortlists

    from {{ ref('scored_picks') }} as picks
    cross join customers
    where picks.place <= {{ setting('picks') }}
    group by picks.item_id, customers.shortlists
    having count(*) > {{ as_double(fair_share) }} * customers.shortlists

),

margins as (

    select
        leaders.*,
        picks.score - runners_up.score as margin,
        row_number() over (partition by picks.item_id order by picks.score - runners_up.score desc) as nth_widest

    from leaders
    {{ then_join() }} {{ ref('scored_picks') }} as picks on leaders.item_id = picks.item_id
    {{ then_join() }} {{ ref('scored_picks') }} as runners_up
        on picks.customer_id = runners_up.customer_id and picks.is_favorite = runners_up.is_favorite
    where picks.place <= {{ setting('picks') }} and runners_up.place = {{ setting('picks') + 1 }}

)

-- Just so much is taken off that the item goes to those whom it suits best, and the others get their next best.
select
    item_id,
    share_of_shortlists,
    max(margin) as crowding

from margins
where nth_widest > {{ as_double(fair_share) }} * shortlists
group by item_id, share_of_shortlists
