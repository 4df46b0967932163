with

orders as (

    select
        id as order_id,
        number_of(id) as id,
        node['name'] as name,
        node['email'] as email,
        number_of(node['customer'] ->> 'id') as customer_id,
        node['test'] as is_test,
        lower(node['displayFinancialStatus']) as financial_status,
        lower(node['displayFulfillmentStatus']) as fulfillment_status,
        listed(node['paymentGatewayNames']) as payment_method,
        node['sourceName'] as source,
        listed(node['tags']) as tags,
        node['currencyCode'] as currency,
        -- An order that was imported from an earlier shop is processed on the day of its sale.
        on_shop_clock(node['processedAt']) as created_at,
        on_shop_clock(node['cancelledAt']) as cancelled_at,
        -- An edit leaves the lines that it removes in the order, and only the current figures are without them.
        node['edited'] = 'true' as is_edited,
        node['subtotalPriceSet'] ->> '$.shopMoney.amount' as first_subtotal,
        if(is_edited, node['currentSubtotalPriceSet'] ->> '$.shopMoney.amount', first_subtotal) as subtotal,
        -- What those figures have lost is not taken off a second time.
        greatest(
            (node['totalRefundedSet'] ->> '$.shopMoney.amount')::decimal(28, 4)
            - greatest(first_subtotal::decimal(28, 4) - subtotal::decimal(28, 4), 0),
            0
        ) as refunded_amount
    from changed

),

lines as (

    select
        parent_id as order_id,
        node['quantity'] as lineitem_quantity,
        node['currentQuantity'] as current_quantity,
        line_name(node['name']) as lineitem_name,
        node['sku'] as lineitem_sku,
        node['originalUnitPriceSet'] ->> '$.shopMoney.amount' as lineitem_price,
        node['totalDiscountSet'] ->> '$.shopMoney.amount' as lineitem_discount,
        number_of(node['product'] ->> 'id') as lineitem_product_id
    from changed_parts

)

select * exclude (order_id, is_edited, first_subtotal, current_quantity) replace (
    if(is_edited, current_quantity, lineitem_quantity) as lineitem_quantity,
    if(
        is_edited,
        printf('%.4f', lineitem_discount::double * current_quantity::int / greatest(lineitem_quantity::int, 1)),
        lineitem_discount
    ) as lineitem_discount
)
from orders left join lines using (order_id);

select * from known
