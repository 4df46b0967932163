{{ config(enabled=uses('wishes'), meta={'primary_key': ['item_id', 'variant_id', 'customer_id']}) }}

{# For how long a cart or a wish list tells what someone wants. #}
{% set wish_days = 60 %}

with

wishes as (

    select
        {{ id_from_text('customer_id', 'customer_id') }} as customer_id,
        {{ id_from_text('item_id', 'item_id') }} as item_id,
        variant_id,
        wanted_at

    from {{ ref('wish_history') }}
    where wanted_at >= {{ today(-wish_days) }}

),

wanted as (

    select
        coalesce(people.person_id, wishes.customer_id) as customer_id,
        wishes.item_id,
        wishes.variant_id,
        wishes.wanted_at,
        true as is_a_wish

    from wishes
    left join {{ ref('customer_people') }} as people on wishes.customer_id = people.linked_id and people.is_sure

    union all

    select
        due.customer_id,
        due.item_id,
        coalesce(own.variant_id, '') as variant_id,
        {{ as_timestamp('due.last_bought_on') }} as wanted_at,
        false as is_a_wish

    from {{ ref('due_again') }} as due
    left join {{ ref('bought_variants') }} as own
        on due.customer_id = own.customer_id and due.lead_item_id = own.lead_item_id

)

select
    wanted.customer_id,
    wanted.item_id,
    wanted.variant_id,
    max(wanted.wanted_at) as wanted_at,
    max(bought.last_bought_at) as last_bought_at,
    -- A cart may have been touched just after its order.
    count(case
        when not wanted.is_a_wish or coalesce(bought.last_bought_at < cast(wanted.wanted_at as date), true) then 1
    end) = 0 as is_fulfilled

from wanted
left join {{ ref('item_variants') }} as variants on wanted.item_id = variants.item_id
left join {{ ref('customer_items') }} as bought
    on wanted.customer_id = bought.customer_id and coalesce(variants.lead_item_id, wanted.item_id) = bought.item_id
where wanted.customer_id is not null and wanted.item_id is not null
group by wanted.customer_id, wanted.item_id, wanted.variant_id
