{{ depends_on_those_in_use({
    'kinds': ['push_offer_items', 'push_demand'],
    'coupons': ['push_coupons'],
    'unranked_picks': ['push_item_variants'],
    'experiment': ['push_variants'],
    'days_off': ['push_days_off'],
    'loads': ['push_loads'],
    'translations': ['push_item_texts'],
    'returns': ['push_returns'],
    'telling': ['push_consent_records'],
    'closures': ['push_closures'],
    'traffic': ['push_traffic_settings'],
    'promotions': ['push_promotions', 'push_quotas', 'push_quota_items', 'push_task_customers'],
}) }}
{% set picks, favorite_picks = setting('picks'), setting('favorite_picks') %}
{% set hours = minutes_of(setting('send_hours') or '0 to 24') %}

select
    {{ model_setting('contract') }} as contract,
    {{ literal(models_in('push') | map(attribute='name') | sort | join(' ')) }} as marts,
    {{ literal(env_var('DBT_PICKPOST_VAR_MARKS', '')) }} as var_marks,
    {{ literal(setting('shop')) }} as shop,
    {{ literal(shop_setting('timezone')) }} as timezone,
    {{ literal(shop_setting('shop_url') or '') }} as shop_url,
    (
        select max(language) from {{ ref('shop_languages') }}
        where is_the_shops
    ) as language,
    (select max(shop_locale) from {{ ref('shop_languages') }}) as locale,
    {{ literal(shop_setting('currency') or '') }} as currency,
    {{ picks }} as picks,
    {% if favorite_picks is none %}
        (
            select {{ as_integer('max(favorite_picks)') }} from {{ ref('practice_favorite_picks') }}
            where is_harmless
        ) as favorite_picks,
    {% else %}
        {{ favorite_picks }} as favorite_picks,
    {% endif %}
    {{ setting('promoted_picks') }} as promoted_picks,
    {{ least_repeat_days() }} as repeat_after_days,
    {{ setting('max_build_age_days') }} as max_build_age_days,
    {{ as_double(setting('max_complaint_rate')) }} as max_complaint_rate,
    {{ literal((campaigns() | map(attribute='name') | list + kinds_in_use()) | join(' ')) }} as kinds,
    {{ any_kind_has('is_timely') or any_kind_has('not_before') or hours.minutes < 24 * 60 }} as has_hours,
    {{ hours.first }} as opens_at_minute,
    {{ hours.minutes }} as open_minutes,
    {{ setting('min_gap_hours') }} as min_gap_hours,
    {{ setting('max_mails_per_week') }} as max_mails_per_week,
    {{ literal(setting('tie_break')) }} as tie_break,
    {{ as_integer('null' if setting('max_days_lapsed') is none else setting('max_days_lapsed')) }} as max_days_lapsed
