CREATE TABLE customer_consumption_history(purchase_id BIGINT,
  order_id BIGINT,
  customer_id BIGINT,
  item_id BIGINT,
  purchased_at TIMESTAMP,
  quantity DECIMAL(18,4),
  amount DECIMAL(18,4),
  payment_count BIGINT,
  shop VARCHAR,
  verdict VARCHAR);
INSERT INTO customer_consumption_history VALUES
(1,1,1,1,'2027-01-10 12:00:00',1.0000,5.0000,NULL,'corner','purged'),
(2,2,2,2,'2027-01-11 08:30:00',2.0000,7.5000,NULL,'corner',NULL);
CREATE TABLE behavior_events(log_day VARCHAR,
  reading VARCHAR,
  logged_rows BIGINT,
  happened_on DATE,
  customer_id BIGINT,
  item_id BIGINT,
  "event" VARCHAR,
  exp_id VARCHAR,
  event_key BIGINT,
  problem VARCHAR);
INSERT INTO behavior_events VALUES
('20270301','612af0a4',2,'2027-03-01',1,3,'expose','A',2954564141536005,NULL),
('20270301','612af0a4',2,'2027-03-01',1,3,'click','A',3706124429652789,NULL);
CREATE TABLE debug_events(log_day VARCHAR,
  reading VARCHAR,
  logged_rows BIGINT,
  happened_on DATE,
  customer_id BIGINT,
  item_id BIGINT,
  "event" VARCHAR,
  exp_id VARCHAR,
  event_key BIGINT,
  problem VARCHAR);
INSERT INTO debug_events VALUES
('2027-02-28','612af0a4',1,'2027-02-28',1,3,'expose','P',1783952830579571,NULL);
CREATE TABLE ledger_marks(token VARCHAR,
  kind VARCHAR,
  made_at TIMESTAMP);
INSERT INTO ledger_marks VALUES
('0d5f71826cee3f6fcc4eeaeda969c4ea','suppression','2027-03-01 09:00:00'),
('5c21003899e52b8361fbdb1c3640b44d','push','2027-03-01 12:00:00'),
('d84220164ae11b870147d320f5ddc523','push','2027-03-01 12:00:00'),
('d8f88db4026f77be34fd81198ed4bdd2','push','2027-03-01 09:00:00');
