select
    number_of(id) as customer_id,
    node['firstName'] as first_name,
    node['lastName'] as last_name,
    node['locale'] as locale,
    listed(node['tags']) as tags,
    on_shop_clock(node['createdAt']) as created_at
from changed;

select
    known.*,
    node['defaultEmailAddress'] ->> 'emailAddress' as email,
    node['defaultEmailAddress'] ->> 'marketingState' as marketing_state,
    coalesce(marketing_state = 'SUBSCRIBED', false) as accepts_email_marketing,
    on_shop_clock(node['defaultEmailAddress'] ->> 'marketingUpdatedAt') as marketing_updated_at,
    node['numberOfOrders'] as total_orders
from known
inner join everything on known.customer_id = number_of(id)
