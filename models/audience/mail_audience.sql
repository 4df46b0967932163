{{ config(meta={'primary_key': ['customer_id']}) }}

with

reachable as (

    select
        customers.customer_id,
        coalesce(worth.segment, 'new') as segment,
        worth.ahp_score,
        favorites.category as favorite_category,
        favorites.category_number as favorite_category_number,
        coalesce(not categories.is_private, false) as may_name_favorite,
        turns.last_mailed_on,
        turns.cooldown_began_on,
        turns.last_rehearsed_on,
        paused.pause_ends_on,
        variants.variant_number,
        variants.variant,
        variants.ranking,
        variants.is_held_out,
        {{ 'silent.customer_id is not null' if uses('slowing') else 'false' }} as is_slowed,
        coalesce(addresses.is_placeholder, false) as has_placeholder

    from {{ ref('shop_customers') }} as customers
    inner join {{ ref('customer_variants') }} as variants on customers.customer_id = variants.customer_id
    left join {{ ref('customer_addresses') }} as addresses
        on
            addresses.customer_id = {{ id_text('customers.customer_id') }}
            and customers.address_hash = addresses.address_hash
    left join {{ ref('customer_value') }} as worth on customers.customer_id = worth.customer_id
    left join {{ ref('customer_favorite_category') }} as favorites on customers.customer_id = favorites.customer_id
    left join {{ ref('shop_categories') }} as categories on favorites.category_number = categories.category_number
    left join {{ ref('suppressed_customers') }} as suppressed on customers.customer_id = suppressed.customer_id
    left join {{ ref('customer_turns') }} as turns on customers.customer_id = turns.customer_id
    left join {{ ref('paused_customers') }} as paused on customers.customer_id = paused.customer_id
    {% if uses('slowing') %}
        left join {{ ref('silent_customers') }} as silent on customers.customer_id = silent.customer_id
    {% endif %}
    where
        customers.is_active
        and not customers.has_marketplace_address
        and not {{ is_customer_in('never_mail', 'customers.customer_id') }}
        and suppressed.customer_id is null
        {% if setting('max_days_lapsed') is not none %}
            and coalesce(worth.recency_days, 0) <= {{ setting('max_days_lapsed') }}
        {% endif %}

),

paced as (

    select
        *,
        greatest(
            case
                {% for variant in variants() %}
                    when variant_number = {{ loop.index }}
                        then case segment
                            {% for segment, days in variant.cooldown_days.items() %}
                                when {{ literal(segment) }} then {{ days }}
                            {% endfor %}
                            else {{ variant.cooldown_days.default }}
                        end
                {% endfor %}
            end,
            case when is_slowed then {{ setting('slow_cooldown_days') }} else 0 end
        ) as cooldown_days

    from reachable

)

select
    *,
    case
        when {{ add_days('cooldown_began_on', 'cooldown_days') }} > pause_ends_on or pause_ends_on is null
            then {{ add_days('cooldown_began_on', 'cooldown_days') }}
        else pause_ends_on
    end as due_on,
    {{ add_days('last_rehearsed_on', 'cooldown_days') }} as prepub_due_on

from paced
