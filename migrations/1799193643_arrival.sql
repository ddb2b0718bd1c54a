CREATE TABLE IF NOT EXISTS `fujin_arrival` (
    `profile_id` BINARY(16) NOT NULL,
    `overdue_minutes` INT NOT NULL,
    `file_state` VARBINARY(32) NULL,
    `arrived_at` DATETIME(3) NOT NULL,
    `reported` TINYINT(1) NOT NULL DEFAULT 0,
    PRIMARY KEY (`profile_id`),
    CONSTRAINT `fk.fujin_arrival.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
