-- The history keeps integer ids as signed bigints, and MySQL would turn a larger one into another id.
{% set ids = ['purchase_id', 'order_id', 'customer_id', 'item_id'] %}

select {{ ids | join(', ') }}

from {{ ref('input_purchases') }}
where
    false
{% for id in ids if not has_text_id(ref('input_purchases'), id) %}
    or {{ id }} > 9223372036854775807
{% endfor %}
