CREATE TABLE `alembic_version` (
  `version_num` varchar(32) NOT NULL,
  PRIMARY KEY (`version_num`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO `alembic_version` VALUES ('0003');
CREATE TABLE `channels` (
  `channel` varchar(16) NOT NULL,
  `heard_at` datetime NOT NULL,
  PRIMARY KEY (`channel`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `checkpoints` (
  `checkpoint_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `token` varchar(32) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `made_at` datetime NOT NULL,
  PRIMARY KEY (`checkpoint_id`),
  UNIQUE KEY `token` (`token`)
) ENGINE=InnoDB AUTO_INCREMENT=10 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `checkpoints` VALUES (1,'008204dedead0529703d9c4ba8390cbd','push','2027-03-01 09:00:00');
INSERT INTO `checkpoints` VALUES (2,'29fca53816cb860b0991d67e3af32cba','suppression','2027-03-01 09:00:00');
INSERT INTO `checkpoints` VALUES (3,'21af25c1eb86bee42cddf8d9752a48aa','push','2027-03-01 12:00:00');
INSERT INTO `checkpoints` VALUES (4,'a803bbafe41d1ee00b0379472858cac5','push','2027-03-01 12:00:00');
INSERT INTO `checkpoints` VALUES (5,'4bb9c22025b02588f78f25c24a325c23','suppression','2027-03-01 12:00:00');
INSERT INTO `checkpoints` VALUES (6,'d77a12467444756ba3ae1126c46394fb','suppression','2027-03-01 12:00:00');
INSERT INTO `checkpoints` VALUES (7,'cf3415cbc6e230be3049efbb42285215','suppression','2027-03-01 12:30:00');
INSERT INTO `checkpoints` VALUES (8,'39ccdbda2cffd55812bffdaa293c6a9a','push','2027-03-01 15:00:00');
INSERT INTO `checkpoints` VALUES (9,'bdf1d954e5c5ad8fd4697f7736953e56','push','2027-03-01 15:00:00');
CREATE TABLE `deliveries` (
  `delivery_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `push_id` bigint(20) NOT NULL,
  `environment` varchar(8) NOT NULL,
  `message_key` varchar(32) NOT NULL,
  `customer_id` varchar(64) NOT NULL,
  `email` varchar(320) DEFAULT NULL,
  `address_hash` varchar(64) DEFAULT NULL,
  `segment` varchar(32) NOT NULL,
  `push_day` date NOT NULL,
  `status` varchar(8) NOT NULL,
  `sent_at` datetime NOT NULL,
  `reply` text DEFAULT NULL,
  `language` varchar(35) DEFAULT NULL,
  `strike` varchar(8) DEFAULT NULL,
  `mail_kind` varchar(32) DEFAULT NULL,
  `experiment` varchar(64) DEFAULT NULL,
  `variant` varchar(64) DEFAULT NULL,
  `is_tracked` smallint(6) DEFAULT NULL,
  `is_timely` smallint(6) DEFAULT NULL,
  PRIMARY KEY (`delivery_id`),
  UNIQUE KEY `deliveries_by_key` (`message_key`),
  KEY `deliveries_by_address` (`address_hash`),
  KEY `deliveries_by_day` (`push_day`,`environment`,`status`),
  KEY `deliveries_by_status` (`status`),
  KEY `deliveries_by_customer` (`customer_id`,`environment`,`status`,`push_day`)
) ENGINE=InnoDB AUTO_INCREMENT=6 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `deliveries` VALUES (1,1,'prod','d28a782881f75f735bc495914bfee333','2',NULL,'bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','high','2027-03-01','sent','2027-03-01 09:00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `deliveries` VALUES (2,1,'prod','932e271d60dbee15c1ab667aaa5309f0','1','customer1@example.com','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','low','2027-03-01','sent','2027-03-01 09:00:00','250 2.0.0 Queued',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `deliveries` VALUES (3,2,'prod','55d1b7f8601317c927f13ceebd676d05','5','customer5@example.com','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','new','2027-03-01','sent','2027-03-01 12:00:00','250 2.0.0 Queued','en',NULL,'picks','spring','b',NULL,NULL);
INSERT INTO `deliveries` VALUES (4,2,'prod','813a0b988f6b2c3e3970b807655032c2','6','customer6@example.com','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','new','2027-03-01','sent','2027-03-01 12:00:00','250 2.0.0 Queued','en',NULL,'picks','spring','a',NULL,NULL);
INSERT INTO `deliveries` VALUES (5,7,'prod','b1c6b057c881932968e8717e64edaa4c','7','customer7@example.com','bb4c2658f93b9cd37a20ac6eeb66555c1028f5ad8e6e08fb052abbba813ab9c2','new','2027-03-01','sent','2027-03-01 15:00:00','250 2.0.0 Queued','en',NULL,'sale',NULL,NULL,0,1);
CREATE TABLE `forgotten` (
  `customer_id` varchar(64) NOT NULL,
  `forgotten_at` datetime NOT NULL,
  PRIMARY KEY (`customer_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `forgotten` VALUES ('2','2027-03-01 09:00:00');
CREATE TABLE `later_causes` (
  `address_hash` varchar(64) NOT NULL,
  `cause` varchar(16) NOT NULL,
  `suppressed_at` datetime NOT NULL,
  PRIMARY KEY (`address_hash`,`cause`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `offers` (
  `offer_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `delivery_id` bigint(20) DEFAULT NULL,
  `customer_id` varchar(64) DEFAULT NULL,
  `kind` varchar(32) NOT NULL,
  `occasion` varchar(128) DEFAULT NULL,
  `code` varchar(64) DEFAULT NULL,
  `expires_on` date DEFAULT NULL,
  `link` text DEFAULT NULL,
  PRIMARY KEY (`offer_id`),
  KEY `ix_offers_delivery_id` (`delivery_id`),
  KEY `ix_offers_kind` (`kind`),
  KEY `ix_offers_code` (`code`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `offers` VALUES (1,5,'7','sale','2027-03-01','FIRST','2027-04-01',NULL);
CREATE TABLE `opt_outs` (
  `customer_id` varchar(64) NOT NULL,
  `address_hash` varchar(64) NOT NULL,
  `cause` varchar(16) NOT NULL,
  `opted_out_at` datetime NOT NULL,
  PRIMARY KEY (`customer_id`,`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `opt_outs` VALUES ('5','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','unsubscribe','2027-03-01 12:00:00');
CREATE TABLE `pauses` (
  `customer_id` varchar(64) NOT NULL,
  `address_hash` varchar(64) NOT NULL,
  `paused_at` datetime NOT NULL,
  `paused_until` datetime NOT NULL,
  PRIMARY KEY (`customer_id`,`address_hash`),
  KEY `pauses_by_address` (`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `pauses` VALUES ('6','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','2027-03-01 12:30:00','2027-05-30 12:30:00');
CREATE TABLE `picks` (
  `delivery_id` bigint(20) NOT NULL,
  `position` int(11) NOT NULL,
  `item_id` varchar(64) NOT NULL,
  `reason_kind` varchar(32) NOT NULL,
  `reason` text NOT NULL,
  `url` text DEFAULT NULL,
  PRIMARY KEY (`delivery_id`,`position`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `picks` VALUES (1,1,'1','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (1,2,'9','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (1,3,'6','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (2,1,'2','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (2,2,'6','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (2,3,'5','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (3,1,'2','popular','Chosen by other customers',NULL);
INSERT INTO `picks` VALUES (3,2,'1','popular','Popular with our customers',NULL);
INSERT INTO `picks` VALUES (3,3,'8','other','Worth a look',NULL);
INSERT INTO `picks` VALUES (4,1,'2','other','Something to discover',NULL);
INSERT INTO `picks` VALUES (4,2,'1','other','Worth a look',NULL);
INSERT INTO `picks` VALUES (4,3,'7','other','Worth a look',NULL);
INSERT INTO `picks` VALUES (5,1,'2','other','Something to discover',NULL);
INSERT INTO `picks` VALUES (5,2,'1','other','Worth a look',NULL);
INSERT INTO `picks` VALUES (5,3,'4','other','Also in our shop',NULL);
CREATE TABLE `pushes` (
  `push_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `environment` varchar(8) NOT NULL,
  `started_at` datetime NOT NULL,
  `finished_at` datetime DEFAULT NULL,
  `fault` text DEFAULT NULL,
  `brake_reset_through` bigint(20) DEFAULT NULL,
  `language` varchar(35) DEFAULT NULL,
  `export_file` text DEFAULT NULL,
  PRIMARY KEY (`push_id`)
) ENGINE=InnoDB AUTO_INCREMENT=12 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `pushes` VALUES (1,'prod','2027-03-01 09:00:00','2027-03-01 09:00:00',NULL,NULL,NULL,NULL);
INSERT INTO `pushes` VALUES (2,'prod','2027-03-01 12:00:00','2027-03-01 12:00:00',NULL,NULL,'en',NULL);
INSERT INTO `pushes` VALUES (7,'prod','2027-03-01 15:00:00','2027-03-01 15:00:00',NULL,NULL,'en',NULL);
CREATE TABLE `responses` (
  `response_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `delivery_id` bigint(20) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `position` int(11) DEFAULT NULL,
  `occurred_at` datetime NOT NULL,
  PRIMARY KEY (`response_id`),
  KEY `responses_by_kind` (`kind`),
  KEY `responses_by_delivery` (`delivery_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `responses` VALUES (1,3,'unsubscribe',NULL,'2027-03-01 12:00:00');
CREATE TABLE `spellings` (
  `spelling_hash` varchar(64) NOT NULL,
  `address_hash` varchar(64) NOT NULL,
  PRIMARY KEY (`spelling_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `suppressions` (
  `address_hash` varchar(64) NOT NULL,
  `email` varchar(320) DEFAULT NULL,
  `cause` varchar(16) NOT NULL,
  `suppressed_at` datetime NOT NULL,
  `repeated_at` datetime DEFAULT NULL,
  `told_at` datetime DEFAULT NULL,
  PRIMARY KEY (`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `suppressions` VALUES ('4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','customer3@example.com','manual','2027-03-01 09:00:00',NULL,NULL);
INSERT INTO `suppressions` VALUES ('9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','customer5@example.com','unsubscribe','2027-03-01 12:00:00',NULL,NULL);
INSERT INTO `suppressions` VALUES ('bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30',NULL,'forgotten','2027-03-01 09:00:00',NULL,NULL);
CREATE TABLE `undoable` (
  `address_hash` varchar(64) NOT NULL,
  `delivery_id` bigint(20) NOT NULL,
  PRIMARY KEY (`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `undoable` VALUES ('9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15',3);
