CREATE TABLE `alembic_version` (
  `version_num` varchar(32) NOT NULL,
  PRIMARY KEY (`version_num`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO `alembic_version` VALUES
('0001');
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
  PRIMARY KEY (`delivery_id`),
  UNIQUE KEY `deliveries_by_key` (`message_key`),
  KEY `deliveries_by_address` (`address_hash`),
  KEY `deliveries_by_day` (`push_day`,`environment`,`status`),
  KEY `deliveries_by_status` (`status`),
  KEY `deliveries_by_customer` (`customer_id`,`environment`,`status`,`push_day`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `deliveries` VALUES
(1,1,'prod','d28a782881f75f735bc495914bfee333','2',NULL,'bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30','high','2027-03-01','sent','2027-03-01 09:00:00',NULL),
(2,1,'prod','932e271d60dbee15c1ab667aaa5309f0','1','customer1@example.com','b4133380ccd33e9fea010c5c961c1b766f4bf70ca30a4026a65c6854c8921fda','low','2027-03-01','sent','2027-03-01 09:00:00','250 2.0.0 Queued');
CREATE TABLE `forgotten` (
  `customer_id` varchar(64) NOT NULL,
  `forgotten_at` datetime NOT NULL,
  PRIMARY KEY (`customer_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `forgotten` VALUES
('2','2027-03-01 09:00:00');
CREATE TABLE `picks` (
  `delivery_id` bigint(20) NOT NULL,
  `position` int(11) NOT NULL,
  `item_id` varchar(64) NOT NULL,
  `reason_kind` varchar(32) NOT NULL,
  `reason` text NOT NULL,
  `url` text DEFAULT NULL,
  PRIMARY KEY (`delivery_id`,`position`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `picks` VALUES
(1,1,'1','popular','Popular with our customers',NULL),
(1,2,'9','popular','Popular with our customers',NULL),
(1,3,'6','popular','Popular with our customers',NULL),
(2,1,'2','popular','Popular with our customers',NULL),
(2,2,'6','popular','Popular with our customers',NULL),
(2,3,'5','popular','Popular with our customers',NULL);
CREATE TABLE `pushes` (
  `push_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `environment` varchar(8) NOT NULL,
  `started_at` datetime NOT NULL,
  `finished_at` datetime DEFAULT NULL,
  `fault` text DEFAULT NULL,
  `brake_reset_through` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`push_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `pushes` VALUES
(1,'prod','2027-03-01 09:00:00','2027-03-01 09:00:00',NULL,NULL);
CREATE TABLE `responses` (
  `response_id` bigint(20) NOT NULL AUTO_INCREMENT,
  `delivery_id` bigint(20) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `position` int(11) DEFAULT NULL,
  `occurred_at` datetime NOT NULL,
  PRIMARY KEY (`response_id`),
  KEY `responses_by_kind` (`kind`),
  KEY `responses_by_delivery` (`delivery_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `suppressions` (
  `address_hash` varchar(64) NOT NULL,
  `email` varchar(320) DEFAULT NULL,
  `cause` varchar(16) NOT NULL,
  `suppressed_at` datetime NOT NULL,
  PRIMARY KEY (`address_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `suppressions` VALUES
('4c7d03d328bed7e9babb9d5abb9216a1b14d5feeb82890816b090521072a5827','customer3@example.com','manual','2027-03-01 09:00:00'),
('bc8ff7bc9cbcf078d9e537b9b6098f8d50fe7142086c6aabf6841a7714679c30',NULL,'forgotten','2027-03-01 09:00:00');
