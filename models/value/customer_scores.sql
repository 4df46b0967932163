{{ config(meta={'primary_key': ['customer_id']}) }}

with

features as (

    select
        rfm.customer_id,
        {% if setting('rfm_classic') %}
            -- The classic method rewards being away.
            rfm.recency_days as recency,
            rfm.frequency,
            rfm.monetary
        {% else %}
            -- Ranks, because on a scale of money or days one outlier squeezes all others together.
            rank() over (order by rfm.recency_days is not null, -rfm.recency_days) as recency,
            rank() over (order by rfm.frequency) as frequency,
            rank() over (order by rfm.monetary) as monetary
        {% endif %}

    from {{ ref('customer_rfm') }} as rfm

),

ranges as (

    select
        min(recency) as least_recency,
        max(recency) - min(recency) as recency_span,
        min(frequency) as least_frequency,
        max(frequency) - min(frequency) as frequency_span,
        min(monetary) as least_monetary,
        max(monetary) - min(monetary) as monetary_span

    from features

),

weights as (

    select
        max(case when criterion = 'recency' then weight end) as recency_weight,
        max(case when criterion = 'frequency' then weight end) as frequency_weight,
        max(case when criterion = 'monetary' then weight end) as monetary_weight

    from {{ ref('ahp_weights') }}

),

scaled as (

    -- A feature that is the same for everyone scales to 0.
    select
        features.customer_id,
        coalesce({{ ratio('recency - least_recency', 'recency_span') }}, 0) as scaled_recency,
        coalesce({{ ratio('frequency - least_frequency', 'frequency_span') }}, 0) as scaled_frequency,
        coalesce({{ ratio('monetary - least_monetary', 'monetary_span') }}, 0) as scaled_monetary

    from features
    cross join ranges

)

select
    scaled.*,
    weights.recency_weight * scaled.scaled_recency
    + weights.frequency_weight * scaled.scaled_frequency
    + weights.monetary_weight * scaled.scaled_monetary as ahp_score,
    -- k-means works in whole millionths: their sums are exact, so every engine settles on the same centers.
    {{ as_integer('floor(scaled.scaled_recency * 1000000)') }} as r,
    {{ as_integer('floor(scaled.scaled_frequency * 1000000)') }} as f,
    {{ as_integer('floor(scaled.scaled_monetary * 1000000)') }} as m

from scaled
cross join weights
