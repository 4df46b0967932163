select
    experiment,
    variant,
    subject,
    template,
    favorite_picks

from {{ ref('variant_settings') }}
where variant is not null
