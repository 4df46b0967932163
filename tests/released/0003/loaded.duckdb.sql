CREATE TABLE carts(customer_id VARCHAR,
  item_id VARCHAR,
  updated_at TIMESTAMP,
  url VARCHAR);
COMMENT ON TABLE carts IS 'Made by sender load, which may replace it. Loaded 2027-03-01 09:00:00 UTC';
INSERT INTO carts VALUES
('7','4','2027-02-27 10:00:00',NULL);
CREATE TABLE coupons(kind VARCHAR,
  code VARCHAR,
  expires_on DATE);
COMMENT ON TABLE coupons IS 'Made by sender load, which may replace it. Loaded 2027-03-01 15:00:00 UTC';
INSERT INTO coupons VALUES
('sale','FIRST','2027-04-01'),
('sale','SECOND','2027-05-01');
