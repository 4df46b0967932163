{{ config(meta={'primary_key': ['language', 'reason_kind', 'turn']}) }}

-- reason_similar, reason_similar_2 and reason_similar_3 take turns. One that is missing gives way to the first.
select
    firsts.language,
    {{ as_text("substr(firsts.phrase, length('reason_') + 1)", 64) }} as reason_kind,
    {{ as_integer('turns.number') }} as turn,
    coalesce(others.text, firsts.text) as text

from {{ ref('shop_phrases') }} as firsts
cross join {{ numbers_up_to(3, 'turns') }}
left join {{ ref('shop_phrases') }} as others
    on firsts.language = others.language and others.phrase = concat(firsts.phrase, '_', {{ as_text('turns.number') }})
where {{ matches('firsts.phrase', '^reason_') }}
