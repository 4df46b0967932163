BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
);
INSERT INTO "deliveries" VALUES(1,1,'prod','37936f868a6850ca1b9fd1a3dca8133e','2',NULL,'bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','high','2027-03-01','sent','2027-03-01 09:00:00.000000',NULL);
INSERT INTO "deliveries" VALUES(2,1,'prod','a0210905d8966380df836a806e11830d','1','customer1@example.com','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','low','2027-03-01','sent','2027-03-01 09:00:00.000000','250 2.0.0 Queued');
CREATE TABLE forgotten (
	customer_id VARCHAR(64) NOT NULL,
	forgotten_at DATETIME NOT NULL,
	PRIMARY KEY (customer_id)
);
INSERT INTO "forgotten" VALUES('2','2027-03-01 09:00:00.000000');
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
CREATE TABLE pushes (
	push_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	environment VARCHAR(8) NOT NULL,
	started_at DATETIME NOT NULL,
	finished_at DATETIME,
	fault TEXT,
	brake_reset_through BIGINT
);
INSERT INTO "pushes" VALUES(1,'prod','2027-03-01 09:00:00.000000','2027-03-01 09:00:00.000000',NULL,NULL);
CREATE TABLE responses (
	response_id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	delivery_id BIGINT NOT NULL,
	kind VARCHAR(16) NOT NULL,
	position INTEGER,
	occurred_at DATETIME NOT NULL
);
CREATE TABLE suppressions (
	address_hash VARCHAR(64) NOT NULL,
	email VARCHAR(320),
	cause VARCHAR(16) NOT NULL,
	suppressed_at DATETIME NOT NULL,
	PRIMARY KEY (address_hash)
);
INSERT INTO "suppressions" VALUES('4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','customer3@example.com','manual','2027-03-01 09:00:00.000000');
INSERT INTO "suppressions" VALUES('bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30',NULL,'forgotten','2027-03-01 09:00:00.000000');
CREATE INDEX deliveries_by_customer ON deliveries (customer_id, environment, status, push_day);
CREATE INDEX deliveries_by_address ON deliveries (address_hash);
CREATE INDEX deliveries_by_day ON deliveries (push_day, environment, status);
CREATE INDEX deliveries_by_status ON deliveries (status);
CREATE UNIQUE INDEX deliveries_by_key ON deliveries (message_key);
CREATE INDEX responses_by_delivery ON responses (delivery_id);
CREATE INDEX responses_by_kind ON responses (kind);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('pushes',1);
INSERT INTO "sqlite_sequence" VALUES('deliveries',2);
COMMIT;
