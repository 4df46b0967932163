{{ config(materialized='table', meta={'primary_key': ['kind', 'translated_id']}) }}

with

members as (

    select
        spoken.kind,
        spoken.object_id,
        min(spoken.code) as code,
        min(coalesce(spoken.locale, spoken.code)) as language,
        coalesce(min(spoken.family_id), -{{ as_integer('spoken.object_id') }}) as family_id,
        -- The shop's own language leads, and else the one from which the others were made.
        min(case
            when posts.post_status = 'trash' then 4
            when spoken.code = settings.default_code then 1
            when spoken.is_source then 2
            else 3
        end) as place

    from {{ ref('stg_woocommerce__object_languages') }} as spoken
    cross join {{ ref('stg_woocommerce__settings') }} as settings
    left join {{ prefixed_table('woocommerce', 'posts') }} as posts
        on spoken.kind = 'post' and spoken.object_id = posts.id
    where spoken.kind = 'category' or posts.post_type in ('product', 'product_variation')
    group by spoken.kind, spoken.object_id

)

select
    {{ as_text('kind', 8) }} as kind,
    {{ as_integer('object_id') }} as translated_id,
    {{ as_integer('first_value(object_id) over (partition by kind, family_id order by place, object_id)') }}
        as original_id,
    code,
    language

from members
