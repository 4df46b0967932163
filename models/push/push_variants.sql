{{ config(enabled=uses('experiment')) }}

select
    experiment,
    variant,
    subject,
    template,
    favorite_picks

from {{ ref('variant_settings') }}
