{{ config(meta={'indexed_by': [['language', 'phrase']]}) }}

select
    {{ language_tag('language') }} as language,
    {{ as_text('trim(phrase)', 64) }} as phrase,
    {{ as_text('text', 1000) }} as text

from {{ ref('phrases') }}
where trim(text) <> ''
