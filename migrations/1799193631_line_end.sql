CREATE TABLE IF NOT EXISTS `fujin_line_end` (
    `profile_id` BINARY(16) NOT NULL,
    PRIMARY KEY (`profile_id`),
    CONSTRAINT `fk.fujin_line_end.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
