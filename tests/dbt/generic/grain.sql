{#
    Fails on each combination of these columns that stands in more than one row.
    `is_large` is for a table of millions of rows whose primary key is another.
#}
{% test grain(model, columns, is_large=false) %}
select {{ many_groups() if is_large }}
    {{ columns | join(', ') }},
    count(*) as row_count
from {{ model }}
where {{ not is_held_by_key(model, columns) }}
group by {{ columns | join(', ') }}
having count(*) > 1
{% endtest %}
