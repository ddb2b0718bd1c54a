CREATE TABLE IF NOT EXISTS `fujin_profile_column` (
    `id` BINARY(16) NOT NULL,
    `profile_id` BINARY(16) NOT NULL,
    `field` VARCHAR(255) NOT NULL,
    `alias` VARCHAR(255) NOT NULL,
    `position` INT NOT NULL DEFAULT 0,
    `options` JSON NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT `fk.fujin_profile_column.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
