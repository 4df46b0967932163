{% set apostrophe = literal("'") %}

select
    -- The export guards the id from spreadsheets with an apostrophe. Older exports have no id.
    coalesce({{ id_text('replace(customer_id, ' ~ apostrophe ~ ", '')") }}, {{ guest_id('email') }}) as customer_id,
    {{ as_text("concat_ws(' ', first_name, last_name)") }} as name,
    email,
    coalesce(accepts_email_marketing, false) and email is not null as is_active,
    first_name,
    locale as language,
    case when marketing_state = 'SUBSCRIBED' then coalesce(marketing_updated_at, created_at) end as signed_up_at,
    case when marketing_state = 'SUBSCRIBED' then marketing_updated_at end as consented_at,
    case when marketing_state = 'UNSUBSCRIBED' then coalesce(marketing_updated_at, {{ for_ever() }}) end
        as withdrawn_at,
    tags,
    total_orders as order_count

from {{ exported('shopify_customers') }} as loaded
where customer_id is not null or {{ guest_id('email') }} is not null
