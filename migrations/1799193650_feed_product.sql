CREATE TABLE IF NOT EXISTS `fujin_feed_product` (
    `product_id` BINARY(16) NOT NULL,
    `feed` VARCHAR(64) NOT NULL,
    `job_id` BINARY(16) NULL,
    `dropped_by` BINARY(16) NULL,
    `standing` TINYINT NOT NULL,
    `product_number` VARCHAR(255) NOT NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`product_id`, `feed`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
