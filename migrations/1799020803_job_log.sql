CREATE TABLE IF NOT EXISTS `fujin_job_log` (
    `id` BINARY(16) NOT NULL,
    `job_id` BINARY(16) NOT NULL,
    `level` VARCHAR(16) NOT NULL,
    `row_no` INT NOT NULL DEFAULT 0,
    `action` VARCHAR(32) NULL,
    `message` TEXT NOT NULL,
    `created_at` DATETIME(3) NOT NULL,
    PRIMARY KEY (`id`),
    CONSTRAINT `fk.fujin_job_log.job_id` FOREIGN KEY (`job_id`)
        REFERENCES `fujin_job` (`id`) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
