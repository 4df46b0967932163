BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE channels (
	channel VARCHAR(16) NOT NULL,
	heard_at DATETIME NOT NULL,
	PRIMARY KEY (channel)
);
CREATE TABLE checkpoints (
	checkpoint_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	token VARCHAR(32) NOT NULL,
	kind VARCHAR(16) NOT NULL,
	made_at DATETIME NOT NULL,
	UNIQUE (token)
);
INSERT INTO "checkpoints" VALUES(1,'d8f88db4026f77be34fd81198ed4bdd2','push','2027-03-01 09:00:00.000000');
INSERT INTO "checkpoints" VALUES(2,'0d5f71826cee3f6fcc4eeaeda969c4ea','suppression','2027-03-01 09:00:00.000000');
INSERT INTO "checkpoints" VALUES(3,'5c21003899e52b8361fbdb1c3640b44d','push','2027-03-01 12:00:00.000000');
INSERT INTO "checkpoints" VALUES(4,'d84220164ae11b870147d320f5ddc523','push','2027-03-01 12:00:00.000000');
INSERT INTO "checkpoints" VALUES(5,'e8a8e18abdfbedb05911ed5f9aad88a6','suppression','2027-03-01 12:00:00.000000');
INSERT INTO "checkpoints" VALUES(6,'044d9bce3b38bab66707131acb7b89f4','suppression','2027-03-01 12:00:00.000000');
INSERT INTO "checkpoints" VALUES(7,'c7a9c2bbf872999e4edab5510aeceddb','suppression','2027-03-01 12:30:00.000000');
INSERT INTO "checkpoints" VALUES(8,'862b0d65500690e160d114746fa8ca17','push','2027-03-01 15:00:00.000000');
INSERT INTO "checkpoints" VALUES(9,'4ac357dcaa76beb5ddd94d026f249444','push','2027-03-01 15:00:00.000000');
CREATE TABLE deliveries (
	delivery_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	push_id BIGINT NOT NULL,
	environment VARCHAR(8) NOT NULL,
	message_key VARCHAR(32) NOT NULL,
	customer_id VARCHAR(64) NOT NULL,
	email VARCHAR(320),
	address_hash VARCHAR(64),
	segment VARCHAR(32) NOT NULL,
	push_day DATE NOT NULL,
	status VARCHAR(8) NOT NULL,
	sent_at DATETIME NOT NULL,
	reply TEXT
, language VARCHAR(35), strike VARCHAR(8), mail_kind VARCHAR(32), experiment VARCHAR(64), variant VARCHAR(64), is_tracked SMALLINT, is_timely SMALLINT);
INSERT INTO "deliveries" VALUES(1,1,'prod','37936f868a6850ca1b9fd1a3dca8133e','2',NULL,'bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','high','2027-03-01','sent','2027-03-01 09:00:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(2,1,'prod','a0210905d8966380df836a806e11830d','1','customer1@example.com','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','low','2027-03-01','sent','2027-03-01 09:00:00.000000','250 2.0.0 Queued',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "deliveries" VALUES(3,2,'prod','63e1dda16f6df329ea24ab7ce3eee53e','5','customer5@example.com','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','new','2027-03-01','sent','2027-03-01 12:00:00.000000','250 2.0.0 Queued','en',NULL,'picks','spring','b',NULL,NULL);
INSERT INTO "deliveries" VALUES(4,2,'prod','dfdef7693cf560cfb18f7c6506d3b80c','6','customer6@example.com','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','new','2027-03-01','sent','2027-03-01 12:00:00.000000','250 2.0.0 Queued','en',NULL,'picks','spring','a',NULL,NULL);
INSERT INTO "deliveries" VALUES(5,3,'prod','b1c6b057a5447985240033b9a1be9b1d','7','customer7@example.com','bb4c2658f93b9cd37a20ac6eeb66555c1028f5ad8e6e08fb052abbba813ab9c2','new','2027-03-01','sent','2027-03-01 15:00:00.000000','250 2.0.0 Queued','en',NULL,'sale',NULL,NULL,0,1);
CREATE TABLE forgotten (
	customer_id VARCHAR(64) NOT NULL,
	forgotten_at DATETIME NOT NULL,
	PRIMARY KEY (customer_id)
);
INSERT INTO "forgotten" VALUES('2','2027-03-01 09:00:00.000000');
CREATE TABLE later_causes (
	address_hash VARCHAR(64) NOT NULL,
	cause VARCHAR(16) NOT NULL,
	suppressed_at DATETIME NOT NULL,
	PRIMARY KEY (address_hash, cause)
);
CREATE TABLE offers (
	offer_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	delivery_id BIGINT,
	customer_id VARCHAR(64),
	kind VARCHAR(32) NOT NULL,
	occasion VARCHAR(128),
	code VARCHAR(64),
	expires_on DATE,
	link TEXT
);
INSERT INTO "offers" VALUES(1,5,'7','sale','2027-03-01','FIRST','2027-04-01',NULL);
CREATE TABLE opt_outs (
	customer_id VARCHAR(64) NOT NULL,
	address_hash VARCHAR(64) NOT NULL,
	cause VARCHAR(16) NOT NULL,
	opted_out_at DATETIME NOT NULL,
	PRIMARY KEY (customer_id, address_hash)
);
INSERT INTO "opt_outs" VALUES('5','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','unsubscribe','2027-03-01 12:00:00.000000');
CREATE TABLE pauses (
	customer_id VARCHAR(64) NOT NULL,
	address_hash VARCHAR(64) NOT NULL,
	paused_at DATETIME NOT NULL,
	paused_until DATETIME NOT NULL,
	PRIMARY KEY (customer_id, address_hash)
);
INSERT INTO "pauses" VALUES('6','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','2027-03-01 12:30:00.000000','2027-05-30 12:30:00.000000');
CREATE TABLE picks (
	delivery_id BIGINT NOT NULL,
	position INTEGER NOT NULL,
	item_id VARCHAR(64) NOT NULL,
	reason_kind VARCHAR(32) NOT NULL,
	reason TEXT NOT NULL,
	url TEXT,
	PRIMARY KEY (delivery_id, position)
);
INSERT INTO "picks" VALUES(1,1,'1','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(1,2,'9','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(1,3,'6','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(2,1,'2','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(2,2,'6','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(2,3,'5','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(3,1,'2','popular','Chosen by other customers',NULL);
INSERT INTO "picks" VALUES(3,2,'1','popular','Popular with our customers',NULL);
INSERT INTO "picks" VALUES(3,3,'8','other','Worth a look',NULL);
INSERT INTO "picks" VALUES(4,1,'2','other','Something to discover',NULL);
INSERT INTO "picks" VALUES(4,2,'1','other','Worth a look',NULL);
INSERT INTO "picks" VALUES(4,3,'7','other','Worth a look',NULL);
INSERT INTO "picks" VALUES(5,1,'2','other','Something to discover',NULL);
INSERT INTO "picks" VALUES(5,2,'1','other','Worth a look',NULL);
INSERT INTO "picks" VALUES(5,3,'4','other','Also in our shop',NULL);
CREATE TABLE pushes (
	push_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	environment VARCHAR(8) NOT NULL,
	started_at DATETIME NOT NULL,
	finished_at DATETIME,
	fault TEXT,
	brake_reset_through BIGINT
, language VARCHAR(35), export_file TEXT);
INSERT INTO "pushes" VALUES(1,'prod','2027-03-01 09:00:00.000000','2027-03-01 09:00:00.000000',NULL,NULL,NULL,NULL);
INSERT INTO "pushes" VALUES(2,'prod','2027-03-01 12:00:00.000000','2027-03-01 12:00:00.000000',NULL,NULL,'en',NULL);
INSERT INTO "pushes" VALUES(3,'prod','2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000',NULL,NULL,'en',NULL);
CREATE TABLE responses (
	response_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	delivery_id BIGINT NOT NULL,
	kind VARCHAR(16) NOT NULL,
	position INTEGER,
	occurred_at DATETIME NOT NULL
);
INSERT INTO "responses" VALUES(1,3,'unsubscribe',NULL,'2027-03-01 12:00:00.000000');
CREATE TABLE spellings (
	spelling_hash VARCHAR(64) NOT NULL,
	address_hash VARCHAR(64) NOT NULL,
	PRIMARY KEY (spelling_hash)
);
CREATE TABLE suppressions (
	address_hash VARCHAR(64) NOT NULL,
	email VARCHAR(320),
	cause VARCHAR(16) NOT NULL,
	suppressed_at DATETIME NOT NULL, repeated_at DATETIME, told_at DATETIME,
	PRIMARY KEY (address_hash)
);
INSERT INTO "suppressions" VALUES('4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','customer3@example.com','manual','2027-03-01 09:00:00.000000',NULL,NULL);
INSERT INTO "suppressions" VALUES('bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30',NULL,'forgotten','2027-03-01 09:00:00.000000',NULL,NULL);
INSERT INTO "suppressions" VALUES('9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','customer5@example.com','unsubscribe','2027-03-01 12:00:00.000000',NULL,NULL);
CREATE TABLE undoable (
	address_hash VARCHAR(64) NOT NULL,
	delivery_id BIGINT NOT NULL,
	PRIMARY KEY (address_hash)
);
INSERT INTO "undoable" VALUES('9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15',3);
CREATE INDEX deliveries_by_customer ON deliveries (customer_id, environment, status, push_day);
CREATE INDEX deliveries_by_address ON deliveries (address_hash);
CREATE INDEX deliveries_by_day ON deliveries (push_day, environment, status);
CREATE INDEX deliveries_by_status ON deliveries (status);
CREATE UNIQUE INDEX deliveries_by_key ON deliveries (message_key);
CREATE INDEX responses_by_delivery ON responses (delivery_id);
CREATE INDEX responses_by_kind ON responses (kind);
CREATE INDEX pauses_by_address ON pauses (address_hash);
CREATE INDEX ix_offers_delivery_id ON offers (delivery_id);
CREATE INDEX ix_offers_kind ON offers (kind);
CREATE INDEX ix_offers_code ON offers (code);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('pushes',3);
INSERT INTO "sqlite_sequence" VALUES('deliveries',5);
INSERT INTO "sqlite_sequence" VALUES('checkpoints',9);
INSERT INTO "sqlite_sequence" VALUES('responses',1);
INSERT INTO "sqlite_sequence" VALUES('offers',1);
COMMIT;
