CREATE TABLE `customer_consumption_history` (
  `purchase_id` bigint(14) NOT NULL,
  `order_id` bigint(14) DEFAULT NULL,
  `customer_id` bigint(14) DEFAULT NULL,
  `item_id` bigint(14) DEFAULT NULL,
  `purchased_at` datetime(6) DEFAULT NULL,
  `quantity` decimal(18,4) NOT NULL,
  `amount` decimal(18,4) DEFAULT NULL,
  `payment_count` bigint(14) DEFAULT NULL,
  `shop` varchar(100) DEFAULT NULL,
  `verdict` varchar(16) DEFAULT NULL,
  `variant_id` varchar(65) DEFAULT NULL,
  `is_open` tinyint(1) DEFAULT NULL,
  `is_automatic` tinyint(1) DEFAULT NULL,
  `is_subscribed` tinyint(1) DEFAULT NULL,
  `counted_since` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`purchase_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `customer_consumption_history` VALUES (1,1,1,1,'2027-01-10 12:00:00.000000',1.0000,5.0000,NULL,'corner','purged',NULL,NULL,NULL,NULL,NULL);
INSERT INTO `customer_consumption_history` VALUES (2,2,2,2,'2027-01-11 08:30:00.000000',2.0000,7.5000,NULL,'corner',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE `behavior_events` (
  `_row` bigint(20) NOT NULL INVISIBLE AUTO_INCREMENT,
  `log_day` varchar(16) NOT NULL,
  `reading` varchar(8) NOT NULL,
  `logged_rows` bigint(21) NOT NULL,
  `happened_on` date DEFAULT NULL,
  `customer_id` bigint(66) DEFAULT NULL,
  `item_id` bigint(66) DEFAULT NULL,
  `event` varchar(6) DEFAULT NULL,
  `exp_id` varchar(255) DEFAULT NULL,
  `event_key` bigint(21) DEFAULT NULL,
  `problem` varchar(16) DEFAULT NULL,
  PRIMARY KEY (`_row`),
  KEY `log_day` (`log_day`,`reading`,`logged_rows`),
  KEY `item_id` (`item_id`,`event_key`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `behavior_events` (`_row`, `log_day`, `reading`, `logged_rows`, `happened_on`, `customer_id`, `item_id`, `event`, `exp_id`, `event_key`, `problem`) VALUES (1,'20270301','612af0a4',2,'2027-03-01',1,3,'expose','A',2954564141536005,NULL);
INSERT INTO `behavior_events` (`_row`, `log_day`, `reading`, `logged_rows`, `happened_on`, `customer_id`, `item_id`, `event`, `exp_id`, `event_key`, `problem`) VALUES (2,'20270301','612af0a4',2,'2027-03-01',1,3,'click','A',3706124429652789,NULL);
CREATE TABLE `debug_events` (
  `_row` bigint(20) NOT NULL INVISIBLE AUTO_INCREMENT,
  `log_day` varchar(16) NOT NULL,
  `reading` varchar(8) NOT NULL,
  `logged_rows` bigint(21) NOT NULL,
  `happened_on` date DEFAULT NULL,
  `customer_id` bigint(66) DEFAULT NULL,
  `item_id` bigint(66) DEFAULT NULL,
  `event` varchar(6) NOT NULL,
  `exp_id` varchar(255) DEFAULT NULL,
  `event_key` bigint(21) DEFAULT NULL,
  `problem` varchar(16) DEFAULT NULL,
  PRIMARY KEY (`_row`),
  KEY `log_day` (`log_day`,`reading`,`logged_rows`),
  KEY `item_id` (`item_id`,`event_key`)
) ENGINE=InnoDB AUTO_INCREMENT=361 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `debug_events` (`_row`, `log_day`, `reading`, `logged_rows`, `happened_on`, `customer_id`, `item_id`, `event`, `exp_id`, `event_key`, `problem`) VALUES (1,'2027-02-28','612af0a4',1,'2027-02-28',1,3,'expose','P',1783952830579571,NULL);
CREATE TABLE `ledger_marks` (
  `token` varchar(32) NOT NULL,
  `kind` varchar(16) DEFAULT NULL,
  `made_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`token`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `ledger_marks` VALUES ('008204dedead0529703d9c4ba8390cbd','push','2027-03-01 09:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('21af25c1eb86bee42cddf8d9752a48aa','push','2027-03-01 12:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('29fca53816cb860b0991d67e3af32cba','suppression','2027-03-01 09:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('39ccdbda2cffd55812bffdaa293c6a9a','push','2027-03-01 15:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('a803bbafe41d1ee00b0379472858cac5','push','2027-03-01 12:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('bdf1d954e5c5ad8fd4697f7736953e56','push','2027-03-01 15:00:00.000000');
INSERT INTO `ledger_marks` VALUES ('cf3415cbc6e230be3049efbb42285215','suppression','2027-03-01 12:30:00.000000');
CREATE TABLE `customer_addresses` (
  `customer_id` varchar(65) NOT NULL,
  `address_hash` varchar(65) NOT NULL,
  `first_seen_at` datetime(6) DEFAULT NULL,
  `left_at` datetime(6) DEFAULT NULL,
  `last_turn_at` datetime(6) DEFAULT NULL,
  `is_placeholder` int(1) NOT NULL,
  `is_by_merge` int(1) NOT NULL,
  PRIMARY KEY (`customer_id`,`address_hash`),
  KEY `address_hash` (`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `customer_addresses` VALUES ('1','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','2027-03-01 15:00:00.000000',NULL,'2027-03-01 09:00:00.000000',0,0);
INSERT INTO `customer_addresses` VALUES ('2','bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','2027-03-01 15:00:00.000000','2027-03-01 09:00:01.000000','2027-03-01 09:00:00.000000',0,0);
INSERT INTO `customer_addresses` VALUES ('3','4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','2027-03-01 15:00:00.000000',NULL,NULL,0,0);
INSERT INTO `customer_addresses` VALUES ('5','9740b36c2f55f133c73a11133b19db466b2f632aca80d3aef2cb00022f018f15','2027-03-01 15:00:00.000000',NULL,'2027-03-01 12:00:00.000000',0,0);
INSERT INTO `customer_addresses` VALUES ('6','5a93546de6d673b505406bb492b1da7a05812cba88627fff7fe403f4504be0b5','2027-03-01 15:00:00.000000',NULL,'2027-03-01 12:00:00.000000',0,0);
INSERT INTO `customer_addresses` VALUES ('7','bb4c2658f93b9cd37a20ac6eeb66555c1028f5ad8e6e08fb052abbba813ab9c2','2027-03-01 15:00:00.000000',NULL,NULL,0,0);
CREATE TABLE `load_dating` (
  `_row` bigint(20) NOT NULL INVISIBLE AUTO_INCREMENT,
  `began_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`_row`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `load_dating` (`_row`, `began_at`) VALUES (1,'2027-03-01 15:00:00.000000');
CREATE TABLE `catalog_history` (
  `item_id` varchar(65) NOT NULL,
  `variant_id` varchar(65) NOT NULL,
  `spell` bigint(22) NOT NULL,
  `title` varchar(255) DEFAULT NULL,
  `is_available` int(11) DEFAULT NULL,
  `price` decimal(18,4) DEFAULT NULL,
  `build_before_at` datetime(6) DEFAULT NULL,
  `began_at` datetime(6) DEFAULT NULL,
  `last_seen_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`item_id`,`variant_id`,`spell`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `catalog_history` VALUES ('1','',1,'item 1',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('2','',1,'item 2',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('3','',1,'item 3',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('4','',1,'item 4',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('5','',1,'item 5',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('6','',1,'item 6',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('7','',1,'item 7',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('8','',1,'item 8',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
INSERT INTO `catalog_history` VALUES ('9','',1,'item 9',1,NULL,NULL,'2027-03-01 15:00:00.000000','2027-03-01 15:00:00.000000');
CREATE TABLE `wish_history` (
  `customer_id` varchar(65) NOT NULL,
  `item_id` varchar(65) NOT NULL,
  `variant_id` varchar(65) NOT NULL DEFAULT '',
  `wanted_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`customer_id`,`item_id`,`variant_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `wish_history` VALUES ('7','4','','2027-02-27 10:00:00.000000');
