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
  PRIMARY KEY (`purchase_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `customer_consumption_history` VALUES
(1,1,1,1,'2027-01-10 12:00:00.000000',1.0000,5.0000,NULL,'corner','purged'),
(2,2,2,2,'2027-01-11 08:30:00.000000',2.0000,7.5000,NULL,'corner',NULL);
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
INSERT INTO `behavior_events` (`_row`, `log_day`, `reading`, `logged_rows`, `happened_on`, `customer_id`, `item_id`, `event`, `exp_id`, `event_key`, `problem`) VALUES (1,'20270301','612af0a4',2,'2027-03-01',1,3,'expose','A',2954564141536005,NULL),
(2,'20270301','612af0a4',2,'2027-03-01',1,3,'click','A',3706124429652789,NULL);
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
INSERT INTO `ledger_marks` VALUES
('008204dedead0529703d9c4ba8390cbd','push','2027-03-01 09:00:00.000000'),
('21af25c1eb86bee42cddf8d9752a48aa','push','2027-03-01 12:00:00.000000'),
('29fca53816cb860b0991d67e3af32cba','suppression','2027-03-01 09:00:00.000000'),
('a803bbafe41d1ee00b0379472858cac5','push','2027-03-01 12:00:00.000000');
