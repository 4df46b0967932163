{{ config(enabled=uses('campaigns'), materialized='table', meta={'primary_key': ['language', 'phrase']}) }}

{% set words_by_prefix = {} %}
{% for campaign in campaigns() %}
    {# The subject serves as a heading, and the ordinary mail's text does not fit one without items. #}
    {% set words = {'heading': campaign.words.subject} %}
    {% do words.update({'text': {'': ''}}) if campaign.has_no_items %}
    {% do words_by_prefix.update({campaign.name: dict(words, **campaign.words)}) %}
{% endfor %}
{% for name, words in words_by_prefix.items() if '{{' in words | string or '*|' in words | string %}
    {% do say_when_building('Campaign ' ~ name ~ ": another mailer's tag would be sent as it stands; write {name}.") %}
{% endfor %}
{% for variant in variants() %}
    {% for name, words in variant.campaigns.items() %}
        {% do words_by_prefix.update({variant.name ~ ':' ~ name: words}) %}
    {% endfor %}
{% endfor %}

with

given as (

    {{ no_rows({'phrase': 'text', 'language': 'text', 'text': 'text', 'place': 'integer'}) }}
    {% for prefix, words in words_by_prefix.items() %}
        {% for field, texts in words.items() %}
            {% for name in (['introduction', 'after_greeting'] if field == 'text' else [field]) %}
                {% for language, text in texts.items() %}
                    union all
                    select
                        {{ text_or_null(prefix ~ '_' ~ name, 128) }} as phrase,
                        {{ text_or_null(language, 35) }} as language,
                        {{ text_or_null(('\n' if name == 'after_greeting' else '') ~ text, 4000) }} as text,
                        {{ loop.index }} as place
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}

),

matched as (

    -- A language that has no words of its own takes the shop's, or else the first that are given.
    select
        spoken.language,
        given.phrase,
        given.text,
        row_number() over (
            partition by spoken.language, given.phrase
            order by
                case
                    when given.language = spoken.language then 1
                    when {{ without_region('given.language') }} = {{ without_region('spoken.language') }} then 2
                    when {{ without_region('given.language') }} = {{ without_region('spoken.shop_locale') }} then 3
                    else 4
                end,
                given.place
        ) as choice

    from {{ ref('shop_languages') }} as spoken
    cross join given

)

select
    language,
    phrase,
    text

from matched
where choice = 1
