CREATE TABLE customer_consumption_history(purchase_id BIGINT,
  order_id BIGINT,
  customer_id BIGINT,
  item_id BIGINT,
  purchased_at TIMESTAMP,
  quantity DECIMAL(18,4),
  amount DECIMAL(18,4),
  payment_count BIGINT,
  shop VARCHAR,
  verdict VARCHAR,
  variant_id VARCHAR,
  is_open BOOLEAN,
  is_automatic BOOLEAN,
  is_subscribed BOOLEAN,
  counted_since BIGINT);
INSERT INTO customer_consumption_history VALUES
(1,1,1,1,'2027-01-10 12:00:00',1.0000,5.0000,NULL,'corner','purged',NULL,NULL,NULL,NULL,NULL),
(2,2,2,2,'2027-01-11 08:30:00',2.0000,7.5000,NULL,'corner',NULL,NULL,NULL,NULL,NULL,NULL);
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
('d8f88db4026f77be34fd81198ed4bdd2','push','2027-03-01 09:00:00'),
('c7a9c2bbf872999e4edab5510aeceddb','suppression','2027-03-01 12:30:00'),
('862b0d65500690e160d114746fa8ca17','push','2027-03-01 15:00:00'),
('4ac357dcaa76beb5ddd94d026f249444','push','2027-03-01 15:00:00');
CREATE TABLE customer_addresses(customer_id VARCHAR,
  address_hash VARCHAR,
  first_seen_at TIMESTAMP,
  left_at TIMESTAMP,
  last_turn_at TIMESTAMP,
  is_placeholder BOOLEAN,
  is_by_merge BOOLEAN);
INSERT INTO customer_addresses VALUES
('6','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','2027-03-01 15:00:00',NULL,'2027-03-01 12:00:00',False,False),
('1','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','2027-03-01 15:00:00',NULL,'2027-03-01 09:00:00',False,False),
('2','bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','2027-03-01 15:00:00','2027-03-01 09:00:01','2027-03-01 09:00:00',False,False),
('5','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','2027-03-01 15:00:00',NULL,'2027-03-01 12:00:00',False,False),
('3','4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','2027-03-01 15:00:00',NULL,NULL,False,False),
('7','bb4c2658f93b9cd37a20ac6eeb66555c1028f5ad8e6e08fb052abbba813ab9c2','2027-03-01 15:00:00',NULL,NULL,False,False);
CREATE TABLE load_dating(began_at TIMESTAMP);
INSERT INTO load_dating VALUES
('2027-03-01 15:00:00');
CREATE TABLE catalog_history(item_id VARCHAR,
  variant_id VARCHAR,
  spell BIGINT,
  title VARCHAR,
  is_available BOOLEAN,
  price DECIMAL(18,4),
  build_before_at TIMESTAMP,
  began_at TIMESTAMP,
  last_seen_at TIMESTAMP);
INSERT INTO catalog_history VALUES
('1','',1,'item 1',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('2','',1,'item 2',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('5','',1,'item 5',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('6','',1,'item 6',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('7','',1,'item 7',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('9','',1,'item 9',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('3','',1,'item 3',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('4','',1,'item 4',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00'),
('8','',1,'item 8',True,NULL,NULL,'2027-03-01 15:00:00','2027-03-01 15:00:00');
CREATE TABLE wish_history(customer_id VARCHAR,
  item_id VARCHAR,
  variant_id VARCHAR,
  wanted_at TIMESTAMP);
INSERT INTO wish_history VALUES
('7','4','','2027-02-27 10:00:00');
