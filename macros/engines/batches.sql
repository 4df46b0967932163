{#
    With `meta={'batched_by': 'parent.column'}`, a table is filled one range of that column at a time, so that its
    groups and sorts stay in memory however large the shop. The range is put on the model's result, so it never
    changes the rows. It saves work only if every group and window in the model is by that column.
    `meta.batch_share` makes the batches smaller, where one value stands for far more rows than a customer does.
#}

{# The model's query, as one for each batch. #}
{% macro batches_of(sql) %}
    {% if not model_setting('batched_by') %}
        {{ return([sql]) }}
    {% endif %}
    {% set names = model_setting('batched_by').split('.') %}
    {% if names | length != 2 %}
        {% do exceptions.raise_compiler_error(
            'In ' ~ model.name ~ ', batched_by must name a model that it reads and a column, as mail_audience.customer_id.'
        ) %}
    {% endif %}
    {% set parent, column = names %}
    {% set cuts = batch_cuts(ref(parent), column) %}
    {# MySQL cannot carry `or ... is null` into the model, so a key, which has no nulls, goes without it. #}
    {% set or_null = '' if column in (model_setting('primary_key') or []) else ' or ' ~ column ~ ' is null' %}
    {% set queries = [] %}
    {% for after, through in zip([none] + cuts, cuts + [none]) if cuts %}
        {% set bounds = [after and column ~ ' > ' ~ after, through and column ~ ' <= ' ~ through] | select %}
        {% set condition = bounds | join(' and ') ~ (or_null if loop.first else '') %}
        {% do queries.append('select * from (' ~ sql ~ '\n) as batch where ' ~ condition) %}
    {% endfor %}
    {{ return(queries or [sql]) }}
{% endmacro %}


{# DuckDB needs large batches to keep all cores busy. #}
{% macro batch_size() %}
    {% set size = setting('batch_size') or by_engine(100000, mysql=5000) %}
    {{ return((size * (model_setting('batch_share') or 1)) | round(method='ceil') | int) }}
{% endmacro %}


{# The last value of each full batch, as SQL. #}
{% macro batch_cuts(relation, column) %}
    {% set query %}
        select {{ column }}
        from (
            select {{ column }}, row_number() over (order by {{ column }}) as place
            from (select distinct {{ column }} from {{ relation }} where {{ column }} is not null) as each_once
        ) as numbered
        where mod(place, {{ batch_size() }}) = 0
        order by place
    {% endset %}
    {% set cuts = [] %}
    {% for (value,) in run_query(query) %}
        {% do cuts.append(value | string if value is number else literal(value)) %}
    {% endfor %}
    {{ return(cuts) }}
{% endmacro %}
