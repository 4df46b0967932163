CREATE TABLE `coupons` (
  `kind` varchar(500) DEFAULT NULL,
  `code` varchar(64) DEFAULT NULL,
  `expires_on` date DEFAULT NULL,
  `_row` bigint(20) NOT NULL INVISIBLE AUTO_INCREMENT,
  PRIMARY KEY (`_row`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin COMMENT='Made by sender load, which may replace it. Loaded 2027-03-01 15:00:00 UTC';
INSERT INTO `coupons` (`kind`, `code`, `expires_on`, `_row`) VALUES ('sale','FIRST','2027-04-01',1);
INSERT INTO `coupons` (`kind`, `code`, `expires_on`, `_row`) VALUES ('sale','SECOND','2027-05-01',2);
CREATE TABLE `carts` (
  `customer_id` varchar(64) DEFAULT NULL,
  `item_id` varchar(64) DEFAULT NULL,
  `updated_at` datetime DEFAULT NULL,
  `url` mediumtext DEFAULT NULL,
  `_row` bigint(20) NOT NULL INVISIBLE AUTO_INCREMENT,
  PRIMARY KEY (`_row`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin COMMENT='Made by sender load, which may replace it. Loaded 2027-03-01 09:00:00 UTC';
INSERT INTO `carts` (`customer_id`, `item_id`, `updated_at`, `url`, `_row`) VALUES ('7','4','2027-02-27 10:00:00',NULL,1);
