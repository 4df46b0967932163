{#
    Fails on each value that the other model lacks. dbt's own test of this name joins the two, which takes MariaDB
    a quarter of an hour where they are views of 50,000 text ids.
#}
{% test relationships(model, column_name, to, field) %}
select {{ column_name }} as from_field
from {{ model }}
where {{ column_name }} is not null

except

select {{ field }} as from_field
from {{ to }}
{% endtest %}
