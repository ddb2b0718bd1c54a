CREATE TABLE IF NOT EXISTS `fujin_media_source` (
    `id` BINARY(16) NOT NULL,
    `source` TEXT NOT NULL,
    `media_id` BINARY(16) NOT NULL,
    `is_imported` TINYINT(1) NOT NULL,
    `name_key` BINARY(16) NULL,
    `hash` CHAR(32) NOT NULL,
    `etag` VARCHAR(255) NULL,
    `last_modified` VARCHAR(255) NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`),
    KEY `idx.fujin_media_source.name_key` (`name_key`),
    CONSTRAINT `fk.fujin_media_source.media_id` FOREIGN KEY (`media_id`)
        REFERENCES `media` (`id`) ON DELETE CASCADE ON UPDATE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
