CREATE TABLE IF NOT EXISTS `fujin_job` (
    `id` BINARY(16) NOT NULL,
    `profile_id` BINARY(16) NULL,
    `status` VARCHAR(16) NOT NULL DEFAULT 'pending',
    `phase` VARCHAR(32) NULL,
    `total` INT NOT NULL DEFAULT 0,
    `processed` INT NOT NULL DEFAULT 0,
    `progress` INT NOT NULL DEFAULT 0,
    `heartbeat_at` DATETIME(3) NULL,
    `stats` JSON NULL,
    `lock_token` VARCHAR(64) NULL,
    `started_at` DATETIME(3) NULL,
    `finished_at` DATETIME(3) NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`),
    KEY `idx.fujin_job.status` (`status`),
    KEY `idx.fujin_job.history` (`profile_id`, `created_at`),
    CONSTRAINT `fk.fujin_job.profile_id` FOREIGN KEY (`profile_id`)
        REFERENCES `fujin_profile` (`id`) ON DELETE SET NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
