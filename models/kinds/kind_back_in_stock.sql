{{ config(enabled='back_in_stock' in kinds_in_use()) }}

{# For how many hours a return is news. #}
{% set hours_of_news = 72 %}
{# A return within so many days of the one before is the same return, and that is news for so many at most. #}
{% set flicker_days, longest_flicker_days = 14, 45 %}
{# So many readers are told for each unit in stock. #}
{% set readers_per_unit = 5 %}

with

comebacks as (

    select
        item_id,
        variant_id,
        began_at,
        lag(began_at) over (partition by item_id, variant_id order by spell) as earlier_at

    from {{ ref('catalog_changes') }}
    where has_returned

),

returns as (

    select
        item_id,
        variant_id,
        max(case
            when coalesce({{ days_between('earlier_at', 'began_at') }} > {{ flicker_days }}, true) then began_at
        end) as returned_at,
        {{ hours_after('max(began_at)', hours_of_news) }} as not_after

    from comebacks
    group by item_id, variant_id

),

in_line as (

    -- Whoever has bought it since keeps their place, so that later builds tell nobody more.
    select
        wanted.customer_id,
        wanted.is_fulfilled,
        returns.*,
        row_number() over (
            partition by returns.item_id, returns.variant_id order by wanted.wanted_at desc, wanted.customer_id asc
        ) as place

    from returns
    inner join {{ ref('wanted_items') }} as wanted
        on returns.item_id = wanted.item_id and returns.variant_id = wanted.variant_id
    inner join {{ ref('mail_audience') }} as audience on wanted.customer_id = audience.customer_id
    where
        returns.not_after > {{ timestamp_literal(shop_now()) }}
        and returns.returned_at > {{ today(-longest_flicker_days) }}
        and wanted.wanted_at < returns.returned_at
        and (not wanted.is_fulfilled or wanted.last_bought_at >= returns.returned_at)

)

select
    in_line.customer_id,
    in_line.item_id,
    nullif(in_line.variant_id, '') as variant_id,
    {{ as_text('in_line.returned_at', 19) }} as occasion,
    in_line.returned_at as not_before,
    in_line.not_after,
    true as is_timely

from in_line
left join {{ ref('input_stock') }} as stock on in_line.item_id = stock.item_id and in_line.variant_id = stock.variant_id
where not in_line.is_fulfilled and coalesce(in_line.place <= {{ readers_per_unit }} * stock.quantity, true)
