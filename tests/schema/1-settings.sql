-- The compact schema: the part of Shopware 6.7's database that a catalog touches, for MariaDB and MySQL.
-- This file holds what a catalog refers to, cut down to the columns that matter to it.

SET NAMES utf8mb4;
ALTER DATABASE CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

CREATE TABLE locale (
    id BINARY(16) PRIMARY KEY,
    code VARCHAR(255) NOT NULL UNIQUE,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE language (
    id BINARY(16) PRIMARY KEY,
    name VARCHAR(50) NOT NULL,
    parent_id BINARY(16),
    locale_id BINARY(16) NOT NULL,
    translation_code_id BINARY(16),
    active TINYINT(1) NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (parent_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (locale_id) REFERENCES locale (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (translation_code_id) REFERENCES locale (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE currency (
    id BINARY(16) PRIMARY KEY,
    iso_code CHAR(3) NOT NULL UNIQUE,
    symbol VARCHAR(255) NOT NULL,
    factor DOUBLE NOT NULL,
    position INT NOT NULL DEFAULT 1,
    item_rounding JSON, total_rounding JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE tax (
    id BINARY(16) PRIMARY KEY,
    name VARCHAR(255) NOT NULL,
    tax_rate DECIMAL(10, 3),
    position INT NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE unit (
    id BINARY(16) PRIMARY KEY,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE unit_translation (
    unit_id BINARY(16), language_id BINARY(16),
    short_code VARCHAR(255),
    name VARCHAR(255),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (unit_id, language_id),
    FOREIGN KEY (unit_id) REFERENCES unit (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE delivery_time (
    id BINARY(16) PRIMARY KEY,
    min INT NOT NULL, max INT NOT NULL,
    unit VARCHAR(255) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE delivery_time_translation (
    delivery_time_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (delivery_time_id, language_id),
    FOREIGN KEY (delivery_time_id) REFERENCES delivery_time (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE rule (
    id BINARY(16) PRIMARY KEY,
    name VARCHAR(500) NOT NULL,
    description LONGTEXT,
    priority INT NOT NULL,
    module_types JSON,
    custom_fields JSON,
    -- Derived
    payload LONGBLOB,
    invalid TINYINT(1) NOT NULL DEFAULT 0,
    areas JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE rule_condition (
    id BINARY(16) PRIMARY KEY,
    rule_id BINARY(16) NOT NULL,
    parent_id BINARY(16),
    script_id BINARY(16),
    type VARCHAR(255) NOT NULL,
    value JSON,
    position INT NOT NULL DEFAULT 0,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (rule_id) REFERENCES rule (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (parent_id) REFERENCES rule_condition (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_stream (
    id BINARY(16) PRIMARY KEY,
    api_filter JSON,
    invalid TINYINT(1) NOT NULL DEFAULT 1,
    internal TINYINT(1) NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE product_stream_translation (
    product_stream_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    description MEDIUMTEXT,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (product_stream_id, language_id),
    FOREIGN KEY (product_stream_id) REFERENCES product_stream (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE cms_page (
    id BINARY(16), version_id BINARY(16) DEFAULT 0x0fa91ce3e96a4bc2be4bd9ce752c3425,
    type VARCHAR(255) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id)
);

CREATE TABLE media (
    id BINARY(16) PRIMARY KEY,
    media_folder_id BINARY(16),
    file_name LONGTEXT, file_extension VARCHAR(50), mime_type VARCHAR(255), file_size INT UNSIGNED,
    path VARCHAR(2048),
    meta_data JSON, media_type LONGBLOB, thumbnails_ro LONGBLOB,
    private TINYINT(1) NOT NULL DEFAULT 0,
    uploaded_at DATETIME(3),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE media_translation (
    media_id BINARY(16), language_id BINARY(16),
    alt VARCHAR(255), title VARCHAR(255),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (media_id, language_id),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_feature_set (
    id BINARY(16) PRIMARY KEY,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);
