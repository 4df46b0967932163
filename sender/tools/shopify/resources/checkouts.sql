select
    number_of(checkouts.id) as id,
    checkouts.node['name'] as name,
    checkouts.node['customer'] ->> '$.defaultEmailAddress.emailAddress' as email,
    on_shop_clock(checkouts.node['createdAt']) as created_at,
    checkouts.node['abandonedCheckoutUrl'] as url,
    line_name(
        concat_ws(' - ', lines.node['title'], nullif(nullif(lines.node['variantTitle'], 'Default Title'), ''))
    ) as lineitem_name,
    lines.node['sku'] as lineitem_sku
from changed as checkouts
left join changed_parts as lines on checkouts.id = lines.parent_id;

select * from known
