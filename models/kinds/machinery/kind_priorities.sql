{{ config(enabled=uses('kinds'), meta={'primary_key': ['variant_number', 'kind']}) }}

{% for variant in variants() %}
    {% set variant_number = loop.index %}
    {% for kind in campaigns() | map(attribute='name') | list + variant.mails %}
        {{ 'union all' if variant_number > 1 or not loop.first }}
        select
            {{ variant_number }} as variant_number,
            {{ text_or_null(kind, 32) }} as kind,
            {{ loop.index }} as priority
    {% endfor %}
{% endfor %}
