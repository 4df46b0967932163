{% set subscribers = plugin_model() %}
{% do check_consent_is_known() %}

-- WooCommerce itself keeps no consent. To take it from another plugin, replace all of this with a select of email,
-- first_name and last_name, with a row for each address that has agreed to be mailed.
{% if subscribers %}
    select
        email,
        first_name,
        last_name,
        language,
        signed_up_at,
        consented_at,
        case when has_agreed then perhaps_renewed_at end as consent_changed_at,
        case when has_left then coalesce(left_at, {{ for_ever() }}) end as withdrawn_at

    from {{ subscribers }}
    -- Leaving here outweighs a mailer's list that is older.
    where has_agreed or (has_left and {{ uses('subscribers') }})
{% else %}
    {{ no_rows({'email': 'text', 'first_name': 'text', 'last_name': 'text'}) }}
{% endif %}
