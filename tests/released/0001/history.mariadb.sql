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
  PRIMARY KEY (`purchase_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `customer_consumption_history` VALUES
(1,1,1,1,'2027-01-10 12:00:00.000000',1.0000,5.0000,NULL,'corner'),
(2,2,2,2,'2027-01-11 08:30:00.000000',2.0000,7.5000,NULL,'corner');
