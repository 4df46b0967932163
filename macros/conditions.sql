{# For the conditions that a shop writes in its vars. Each of these is a table to select from or to join. #}

{#
    The items that meet a condition on their columns or on `category`, which is each that they stand in or beneath.
    One of those may meet a condition that takes categories in. All must meet one that leaves some out, as with `<>`,
    and such a condition is known by holding for a category without a name.
#}
{% macro items_where(condition, model='input_items') %}
    {% set items = ref(model) %}
    {% if 'category' in condition | lower and 'category' not in columns_of(items) %}
        {% set categories = ref('item_category_lineage' if is_platform() else 'input_item_categories') %}
        (
            select item_id
            from (
                select item_id, _is_own, case when (
                    {{ condition }}
                ) then 1 else 0 end as meets
                from (
                    select items.*, _is_own, case when _is_own then categories.category else '' end as category
                    from {{ items }} as items
                    left join {{ categories }} as categories on items.item_id = categories.item_id
                    cross join (select true as _is_own union all select false) as sides
                ) as items
            ) as tried
            group by item_id
            having min(meets) = 1 or (max(meets) = 1 and max(case when not _is_own then meets end) = 0)
        )
    {% else %}
        (
            select distinct item_id from {{ items }} as items
            where (
                {{ condition }}
            )
        )
    {% endif %}
{% endmacro %}


{# The customers who meet a condition on their columns, or on `segment`, under any of their ids. #}
{% macro customers_where(condition) %}
    (
        select distinct _person_id as customer_id
        from (
            select
                customers.*,
                coalesce(people.person_id, customers.customer_id) as _person_id,
                coalesce(worth.segment, 'new') as segment
            from {{ ref('input_customers') }} as customers
            left join {{ ref('customer_people') }} as people on customers.customer_id = people.linked_id and people.is_sure
            left join {{ ref('customer_value') }} as worth
                on coalesce(people.person_id, customers.customer_id) = worth.customer_id
        ) as customers
        where (
            {{ condition }}
        )
    )
{% endmacro %}


{# A condition: the item meets the condition in this var. #}
{% macro is_item_in(name, item_id) %}
    {% if not setting(name) %}
        {{ return('false') }}
    {% endif %}
    {{ return('(' ~ item_id ~ ' in (select chosen.item_id from ' ~ items_where(setting(name)) ~ ' as chosen))') }}
{% endmacro %}


{# A condition: the customer meets the condition in this var. #}
{% macro is_customer_in(name, customer_id) %}
    {% if not setting(name) %}
        {{ return('false') }}
    {% endif %}
    {{ return('(' ~ customer_id ~ ' in (select chosen.customer_id from ' ~ customers_where(setting(name)) ~ ' as chosen))') }}
{% endmacro %}


{# Whether the clicks of this row of input_customers are recorded. #}
{% macro is_tracked(customer) %}
    {{ return('coalesce(' ~ customer ~ '.may_track, ' ~ setting('track_clicks') ~ ')') }}
{% endmacro %}


{# A condition: the var without_coupons does not name this kind. #}
{% macro takes_coupons(kind) %}
    {{ return(kind ~ ' not in (' ~ literals(setting('without_coupons')) ~ ')' if setting('without_coupons') else 'true') }}
{% endmacro %}
