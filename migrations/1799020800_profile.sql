CREATE TABLE IF NOT EXISTS `fujin_profile` (
    `id` BINARY(16) NOT NULL,
    `name` VARCHAR(255) NOT NULL,
    `data_type` VARCHAR(64) NOT NULL,
    `transfer_mode` VARCHAR(16) NOT NULL,
    `options` JSON NULL,
    `file_path` VARCHAR(1024) NULL,
    `created_at` DATETIME(3) NOT NULL,
    `updated_at` DATETIME(3) NULL,
    PRIMARY KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
