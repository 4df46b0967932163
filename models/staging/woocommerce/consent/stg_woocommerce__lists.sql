{% set plugin = consent_plugin() %}

with

lists as (

    {% if plugin == 'mailpoet' and columns_of(plugin_table(plugin)) %}
        select
            id as list_id,
            {{ as_text('name') }} as name

        from {{ prefixed_table('woocommerce', 'mailpoet_segments') }}
        where deleted_at is null and type in ('default', 'woocommerce_users')
    {% elif plugin == 'fluentcrm' and columns_of(plugin_table(plugin)) %}
        select
            id as list_id,
            {{ as_text('title') }} as name

        from {{ prefixed_table('woocommerce', 'fc_lists') }}
    {% elif plugin == 'newsletter' %}
        {% for number in range(1, 41) %}
            {{ 'union all' if not loop.first }}
            select
                {{ number }} as list_id,
                {{ php_value('newsletter_lists', 'list_' ~ number) }} as name

            from {{ ref('stg_woocommerce__settings') }}
        {% endfor %}
    {% else %}
        {{ no_rows({'list_id': 'integer', 'name': 'text'}) }}
    {% endif %}

)

select * from lists
where {{ 'name in (' ~ literals(setting('consent_lists')) ~ ')' if setting('consent_lists') else "name <> ''" }}
