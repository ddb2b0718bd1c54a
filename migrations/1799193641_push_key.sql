CREATE TABLE IF NOT EXISTS `fujin_push_key` (
    `id` BINARY(16) NOT NULL,
    `profile_id` BINARY(16) NOT NULL,
    `name` VARCHAR(255) NOT NULL,
    `sha256` BINARY(32) NOT NULL,
    `used_at` DATETIME(3) NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT `fk.fujin_push_key.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
