{# The var campaigns, checked. Each has all fields, `from` and `until` as times, and its words by language. #}
{% macro campaigns() %}
    {% set listed, found = var('campaigns', none) or [], [] %}
    {% if listed is string or listed is mapping or listed is not sequence or listed | length > 50 %}
        {% do exceptions.raise_compiler_error('The var campaigns must be a list of at most 50, each after a dash.') %}
    {% endif %}
    {% for fields in listed %}
        {% set campaign = checked_campaign(fields if fields is mapping else {}, 'number ' ~ loop.index) %}
        {% if campaign.name in found | map(attribute='name') | list %}
            {% do reject_campaign(campaign.name, 'name', 'is used twice') %}
        {% endif %}
        {% do found.append(campaign) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Those that have not ended. #}
{% macro coming_campaigns() %}
    {% set listed = campaigns() %}
    {{ return(listed | selectattr('until', 'gt', shop_now().replace(tzinfo=none)) | list) }}
{% endmacro %}


{% macro checked_campaign(fields, number) %}
    {% set name = fields.get('name') or number %}
    {% set rules = {'customers': 'condition', 'items': 'condition', 'link': 'link', 'picture': 'link'} %}
    {% set known = ['name', 'from', 'until'] + rules | list + longest_words() | list %}
    {% for field in fields if field not in known %}
        {% do reject_campaign(name, field, 'is not a field; the fields are ' ~ known | join(', ')) %}
    {% endfor %}
    {% set has_no_items = fields.get('items') | string | lower == 'none' and fields.get('items') is not none %}
    {% for field in ['name', 'from', 'until', 'subject'] + (['link'] if fields.get('button') else [])
        if fields.get(field) is none %}
        {% do reject_campaign(name, field, 'is missing') %}
    {% endfor %}
    {% set taken = 'picks welcome reorder winback cart back_in_stock price_drop follow_up new_arrivals again similar '
        ~ 'trending popular category favorite elsewhere other promoted confirm done already paused undone rehearsal '
        ~ 'unknown unavailable' %}
    {% if not is_list_of_kinds([name]) %}
        {% do reject_campaign(name, 'name', 'must be at most 32 small letters, digits and underscores, as black_friday') %}
    {% elif name in taken.split() + setting('mails') %}
        {% do reject_campaign(name, 'name', 'is that of a kind or a phrase; choose another, and leave it out of mails') %}
    {% endif %}

    {% set campaign = {'name': name, 'has_no_items': has_no_items, 'words': campaign_words(name, fields, has_no_items)} %}
    {% for field, rule in rules.items() %}
        {% set value = none if field == 'items' and has_no_items else fields.get(field) %}
        {% if value is not none and what_is_wanted({'is': rule}, value) %}
            {% do reject_campaign(name, field, "is '" ~ value ~ "'; it must be " ~ what_is_wanted({'is': rule}, value)) %}
        {% endif %}
        {% do campaign.update({field: value}) %}
    {% endfor %}
    {% for field in ['from', 'until'] %}
        {% set parts = modules.re.fullmatch('(\\S{10})(?:[ T]+([01]?\\d|2[0-3]):([0-5]\\d)(?::[0-5]\\d)?)?', fields[field] | string) %}
        {% if not parts or not is_date(parts[1]) %}
            {% do reject_campaign(name, field, "is '" ~ fields[field] ~ "'; it must be a time such as 2027-11-26 08:00") %}
        {% endif %}
        {# A day alone is meant whole. #}
        {% do campaign.update({field: modules.datetime.datetime.fromisoformat(parts[1]) + modules.datetime.timedelta(
            days=1 if field == 'until' and not parts[2] else 0, hours=parts[2] | int, minutes=parts[3] | int
        )}) %}
    {% endfor %}
    {% if not 0 < (campaign.until - campaign['from']).total_seconds() <= 366 * 86400 %}
        {% do reject_campaign(name, 'until', 'must be after from, and within a year of it') %}
    {% endif %}
    {{ return(campaign) }}
{% endmacro %}


{% macro reject_campaign(name, field, complaint) %}
    {% do exceptions.raise_compiler_error('Campaign ' ~ name ~ ': ' ~ field ~ ' ' ~ complaint ~ '.') %}
{% endmacro %}
