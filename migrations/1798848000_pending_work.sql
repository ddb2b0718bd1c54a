CREATE TABLE IF NOT EXISTS `fujin_pending_work` (
    `id` BINARY(16) NOT NULL,
    `owner` VARCHAR(64) NOT NULL,
    `kind` VARCHAR(32) NOT NULL,
    `ids` LONGBLOB NOT NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
