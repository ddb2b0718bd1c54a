CREATE TABLE IF NOT EXISTS `fujin_deactivation` (
    `product_id` BINARY(16) NOT NULL,
    `product_version_id` BINARY(16) NOT NULL,
    `feed` VARCHAR(64) NOT NULL,
    `former_active` TINYINT NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`product_id`, `product_version_id`),
    CONSTRAINT `fk.fujin_deactivation.product_id` FOREIGN KEY (`product_id`, `product_version_id`)
        REFERENCES `product` (`id`, `version_id`) ON DELETE CASCADE ON UPDATE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
