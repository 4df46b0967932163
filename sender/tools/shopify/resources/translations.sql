-- From the list of all products, since a translation does not change a product's date. Each language is a list in it.
with

fields as (

    select
        number_of(id) as product_id,
        unnest(map_entries(node), recursive := true)
    from everything

),

texts as (

    select
        product_id,
        unnest(value::json::json[]) as text
    from fields
    where starts_with(key, 'in_')

)

select
    product_id,
    text ->> 'locale' as locale,
    max(text ->> 'value') filter ((text ->> 'key') = 'title') as title,
    max(text ->> 'value') filter ((text ->> 'key') = 'body_html') as body_html,
    max(text ->> 'value') filter ((text ->> 'key') = 'product_type') as product_type,
    max(text ->> 'value') filter ((text ->> 'key') = 'handle') as handle,
    case when list_contains(getvariable('in_folders'), locale) then '/' || lower(locale) || '/products' end as path
from texts
group by product_id, locale
