{#
    Tells the sender, through `build_log`, whether the marts that it reads come from one whole, tested build.
    The scope `traffic` holds the marts that `--select tag:traffic` refreshes; `push` holds the rest.
#}

{% macro log_build_start() %}
    {# `dbt compile` and `dbt docs generate` render the hooks too, and change no mart. #}
    {% if execute and flags.WHICH in ['build', 'run', 'retry'] %}
        {% for scope, marts in sender_marts().items() if marts | select('in', selected_resources) | list %}
            {% do append_to_build_log(scope, 'started') %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro log_build_end(results) %}
    {% if execute and flags.WHICH in ['build', 'run', 'retry', 'test'] %}
        {% set ran = results | map(attribute='node.unique_id') | list %}
        {% set fine = results | selectattr('status', 'in', ['success', 'pass', 'warn'])
            | map(attribute='node.unique_id') | list %}
        {% for scope, marts in sender_marts().items() %}
            {% set needed = nodes_behind(marts, tag='traffic' if scope == 'traffic' else none) %}
            {% set has_failed = needed | select('in', ran) | reject('in', fine) | list %}
            {% if marts | select('in', ran) | list %}
                {% set is_whole = not needed | reject('in', ran) | list and ran_alone(scope)
                    and ('model.pickpost.push_settings' in ran or not promotions_were_switched()) %}
                {% do append_to_build_log(scope, 'failed' if has_failed else 'passed' if is_whole else 'partial') %}
            {% elif has_failed and flags.WHICH == 'test' %}
                {% do append_to_build_log(scope, 'failed') %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# The sender goes by the list in push_settings, which `--select tag:traffic` does not renew. #}
{% macro promotions_were_switched() %}
    {% set settings = adapter.get_relation(target.database, target.schema, 'push_settings') %}
    {% set listed = run_query('select * from ' ~ settings) | map(attribute='marts') | join(' ') if settings else '' %}
    {{ return(('push_quotas' in listed.split()) != uses('promotions')) }}
{% endmacro %}


{# The models in models/push/, by scope. #}
{% macro sender_marts() %}
    {% set marts = {'push': [], 'traffic': []} %}
    {% for mart in models_in('push') %}
        {% do marts['traffic' if 'traffic' in mart.tags else 'push'].append(mart.unique_id) %}
    {% endfor %}
    {{ return(marts) }}
{% endmacro %}


{# These models, all that they read (or only what has the tag), and the tests of them all. #}
{% macro nodes_behind(models, tag=none) %}
    {% set found = models | list %}
    {% for id in found %}
        {% for parent in graph.nodes[id].depends_on.get('nodes', []) %}
            {% if parent in graph.nodes and parent not in found and (not tag or tag in graph.nodes[parent].tags) %}
                {% do found.append(parent) %}
            {% endif %}
        {% endfor %}
    {% endfor %}

    {% set needed = [] %}
    {% for id, node in graph.nodes.items() if node.config.enabled and node.config.materialized != 'ephemeral' %}
        {% set subjects = node.depends_on.nodes if node.resource_type == 'test' else [id] %}
        {% if subjects and not subjects | reject('in', found) | list %}
            {% do needed.append(id) %}
        {% endif %}
    {% endfor %}
    {{ return(needed) }}
{% endmacro %}
