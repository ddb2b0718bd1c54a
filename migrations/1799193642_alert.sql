CREATE TABLE IF NOT EXISTS `fujin_alert` (
    `occasion` VARBINARY(128) NOT NULL,
    `topic` VARBINARY(32) NULL,
    `noted_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`occasion`),
    KEY `idx.fujin_alert.noted_at` (`noted_at`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
