CREATE TABLE IF NOT EXISTS `fujin_job_ledger` (
    `job_id` BINARY(16) NOT NULL,
    `id` BINARY(16) NOT NULL,
    `kind` VARCHAR(16) NOT NULL,
    `content` MEDIUMTEXT NOT NULL,
    PRIMARY KEY (`job_id`, `id`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
