{{ config(meta={'primary_key': ['item_id']}) }}

{# An item may lead this share of all shortlists. Each point beyond that takes as much off its score. #}
{% set fair_share, discount = 0.25, 1.0 %}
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
        {{ ratio('count(*)', 'customers.shortlists') }} as share_of_shortlists

    from {{ ref('scored_picks') }} as picks
    cross join customers
    where picks.place <= {{ setting('picks') }}
    group by picks.item_id, customers.shortlists

)

-- The item then goes to those whom it suits best, and the others get their next best.
select
    item_id,
    share_of_shortlists,
    {{ discount }} * (share_of_shortlists - {{ fair_share }}) as crowding

from leaders
where share_of_shortlists > {{ fair_share }}
