-- Keep the version equal to sender/__init__.py: the sender refuses the marts of another.
select
    '0.1.0' as version,
    {{ literal(setting('shop')) }} as shop,
    {{ literal(setting('timezone')) }} as timezone,
    {{ setting('picks') }} as picks,
    {{ setting('promoted_picks') }} as promoted_picks,
    {{ setting('repeat_after_days') }} as repeat_after_days
