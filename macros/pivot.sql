{#
    The pivot's column names, in the order of `category_number`.

        Action, Sci Fi, Sci-Fi, 动作  ->  action_count, sci_fi_3a4e52f1_count, sci_fi_count, category_1a0e7d31_count

    Where names collide, the category with the most items keeps the plain one, so a stray spelling moves no column.
#}
{% macro category_columns() %}
    {% set categories, limit = ref('shop_categories'), most_categories() %}
    {% if not execute or not load_relation(categories) %}
        {{ return([]) }}
    {% endif %}
    {% set rows = run_query(
        'select category_number, category from ' ~ categories ~ ' order by item_count desc, category_number'
    ) %}
    {% if rows | length > limit %}
        {% do exceptions.raise_compiler_error(
            'The shop has ' ~ rows | length ~ ' categories, and the limit is ' ~ limit ~ '. Map them to coarser ones.'
        ) %}
    {% endif %}

    {% set numbers = {} %}
    {% for number, category in rows %}
        {% set words = modules.re.sub('[^a-z0-9]+', '_', category.lower().replace("'", '')).strip('_')[:40] %}
        {% set name = words if words and words not in numbers else (words or 'category') ~ '_' ~ local_md5(category)[:8] %}
        {% do numbers.update({name: number}) %}
    {% endfor %}
    {% set columns = [] %}
    {% for name, _ in numbers | dictsort(by='value') %}
        {% do columns.append(quoted(name ~ '_count')) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# Each is a column of the pivot, and MySQL's tables cannot be much wider. #}
{% macro most_categories() %}
    {{ return(500) }}
{% endmacro %}


{# The nth of some columns, counting from 1. In batches, so that 500 columns take 45 comparisons at most. #}
{% macro nth_of(position, columns) %}
    case
        {% for batch in columns | batch(25) %}
            {% set skipped = loop.index0 * 25 %}
            when {{ position }} <= {{ skipped + 25 }} then case {{ position }}
                {% for column in batch %}
                    when {{ skipped + loop.index }} then {{ column }}
                {%- endfor %}
            end
        {% endfor %}
    end
{% endmacro %}
