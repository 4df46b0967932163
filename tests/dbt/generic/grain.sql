{#
    Fails on each combination of these columns that stands in more than one row.
    `is_large` is for a table of millions of rows whose primary key is another.
    `latest` names a column of days, in a table that grows for years. Each build then checks only its last day.
#}
{% test grain(model, columns, is_large=false, latest=none) %}
select {{ many_groups() if is_large }}
    {{ columns | join(', ') }},
    count(*) as row_count
from {{ model }}
where
    {{ not is_held_by_key(model, columns) }}
    {% if latest %}and {{ latest }} = (select max(kept.{{ latest }}) from {{ model }} as kept){% endif %}
group by {{ columns | join(', ') }}
having count(*) > 1
{% endtest %}
