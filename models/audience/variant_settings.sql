{% for variant in variants() %}
    {{ 'union all' if not loop.first }}
    select
        {{ loop.index }} as variant_number,
        {{ text_or_null(experiment_name(), 64) }} as experiment,
        {{ text_or_null(variant.name, 64) }} as variant,
        {{ text_or_null(variant.ranking, 16) }} as ranking,
        {{ as_integer('null' if variant.favorite_picks is none else variant.favorite_picks) }} as favorite_picks,
        {{ as_double('null' if variant.cart_hours is none else variant.cart_hours) }} as cart_hours,
        {{ text_or_null(variant.subject, 2000) }} as subject,
        {{ text_or_null(variant.template, 64) }} as template,
        {{ text_or_null(changes_in_words(variant.changes), 2000) }} as changes
{% endfor %}
