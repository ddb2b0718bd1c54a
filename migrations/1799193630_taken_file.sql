CREATE TABLE IF NOT EXISTS `fujin_taken_file` (
    `profile_id` BINARY(16) NOT NULL,
    `name` VARBINARY(2000) NOT NULL,
    `version` VARBINARY(1024) NOT NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`profile_id`, `name`),
    CONSTRAINT `fk.fujin_taken_file.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
