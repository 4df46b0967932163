{{ config(meta={'primary_key': ['item_number', 'word_number'], 'indexed_by': [['word_number', 'place']]}) }}

{# A word in more than this share of all titles says nothing about any. #}
{% set most_common = 0.2 %}
{# Whatever is no letter parts two words. So does an HTML entity, which a shop's titles may hold. #}
{% set between_words = '&[a-z]+;|[^\\p{L}\\p{M}]' %}
{# Three letters, or two of a script such as Korean. #}
{% set long_enough = '.{3}|[^a-z]{2}' %}

with

titles as (

    select
        trend.is_practice,
        trend.item_number,
        case when trend.is_available then trend.appeal else -1 end as appeal,
        {{ remove_matches(comparable_title('items.title'), between_words, leaving=',') }} as words,
        count(*) over (partition by trend.is_practice) as all_titles

    from {{ ref('item_trend') }} as trend
    inner join {{ ref('shop_items') }} as items on trend.item_id = items.item_id

),

words as (

    select distinct
        titles.is_practice,
        titles.item_number,
        titles.appeal,
        titles.all_titles,
        {{ as_text('pieces.piece', 40) }} as word

    from titles
    cross join {{ split_on_commas('titles.words', 'pieces') }}
    where {{ matches(as_text('pieces.piece'), long_enough) }}

),

counted as (

    select
        *,
        count(*) over (partition by is_practice, word) as titles_with_it,
        ln(all_titles / {{ as_double('count(*) over (partition by is_practice, word)') }}) as rarity

    from words

),

weighed as (

    select
        *,
        {{ ratio('rarity', 'sqrt(sum(rarity * rarity) over (partition by item_number))') }} as weight

    from counted

)

select
    item_number,
    word,
    weight,
    dense_rank() over (order by is_practice, word) as word_number,
    row_number() over (
        partition by is_practice, word order by {{ rounded_score('appeal') }} desc, item_number asc
    ) as place

from weighed
where weight > 0 and titles_with_it between 2 and greatest(3, all_titles * {{ most_common }})
