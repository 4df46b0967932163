-- Keep the version equal to sender/__init__.py: the sender refuses the marts of another.
select
    '0.3.0' as version,
    {{ literal(setting('shop')) }} as shop,
    {{ literal(setting('timezone')) }} as timezone,
    {{ setting('picks') }} as picks,
    {{ setting('promoted_picks') }} as promoted_picks,
    {{ setting('repeat_after_days') }} as repeat_after_days,
    {{ literal(setting('tie_break')) }} as tie_break,
    {{ as_integer('null' if setting('max_days_lapsed') is none else setting('max_days_lapsed')) }} as max_days_lapsed
