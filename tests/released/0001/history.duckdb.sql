CREATE TABLE customer_consumption_history(purchase_id BIGINT, order_id BIGINT, customer_id BIGINT, item_id BIGINT,
  purchased_at TIMESTAMP, quantity DECIMAL(18,4), amount DECIMAL(18,4), payment_count BIGINT, shop VARCHAR);
INSERT INTO customer_consumption_history VALUES
(1,1,1,1,'2027-01-10 12:00:00',1.0000,5.0000,NULL,'corner'),
(2,2,2,2,'2027-01-11 08:30:00',2.0000,7.5000,NULL,'corner');
