with

spoken as (

    select distinct language from {{ ref('customer_languages') }}
    where language is not null

),

wanted as (

    select distinct phrase from {{ ref('shop_phrases') }}

)

-- A phrase that a shop has added is needed only in the languages that its customers are written to in.
select concat('seeds/phrases.csv lacks the phrase ', wanted.phrase, ' (', spoken.language, ').') as problem

from spoken
cross join wanted
left join {{ ref('shop_phrases') }} as phrases on spoken.language = phrases.language and wanted.phrase = phrases.phrase
where phrases.phrase is null
