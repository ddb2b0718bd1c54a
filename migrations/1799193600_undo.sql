CREATE TABLE IF NOT EXISTS `fujin_undo` (
    `id` BIGINT UNSIGNED NOT NULL AUTO_INCREMENT,
    `job_id` BINARY(16) NOT NULL,
    `step` BINARY(16) NOT NULL,
    `piece` INT NOT NULL,
    `data` MEDIUMBLOB NOT NULL,
    PRIMARY KEY (`id`),
    KEY `idx.fujin_undo.job_id` (`job_id`),
    KEY `idx.fujin_undo.step` (`step`)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
