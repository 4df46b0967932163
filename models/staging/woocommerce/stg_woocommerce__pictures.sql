{# The mail shows a picture at 132 pixels. The first of these that WordPress has made serves. #}
{% set sizes = ['medium', 'woocommerce_thumbnail', 'woocommerce_single', 'medium_large', 'large'] %}

with

files as (

    select
        post_id as picture_id,
        min(case when meta_key = '_wp_attached_file' then {{ as_text('meta_value', 500) }} end) as original,
        min(case when meta_key = '_wp_attachment_metadata' then {{ as_text('meta_value', 8000) }} end) as versions

    from {{ prefixed_table('woocommerce', 'postmeta') }}
    where
        meta_key in ('_wp_attached_file', '_wp_attachment_metadata')
        and post_id in (select products.picture_id from {{ ref('stg_woocommerce__products') }} as products)
    group by post_id

),

chosen as (

    select
        picture_id,
        original,
        coalesce(
            {% for size in sizes %}
                {% set entry = first_match('versions', '"' ~ size ~ '";a:[0-9]+:[{][^}]*') %}
                {{ php_value(entry, 'file') }}{{ ',' if not loop.last }}
            {% endfor %}
        ) as smaller

    from files

)

select
    chosen.picture_id,
    concat(
        settings.uploads_url, '/',
        case
            when chosen.smaller is null then chosen.original
            else concat({{ remove_matches('chosen.original', '[^/]+$') }}, chosen.smaller)
        end
    ) as url

from chosen
cross join {{ ref('stg_woocommerce__settings') }} as settings
where chosen.original is not null and settings.uploads_url is not null
