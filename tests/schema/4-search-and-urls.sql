-- The settings of search and URLs, what Shopware derives from them, and the other tables that its indexers read.

CREATE TABLE product_search_config (
    id BINARY(16) PRIMARY KEY,
    language_id BINARY(16) NOT NULL UNIQUE,
    min_search_length SMALLINT NOT NULL DEFAULT 2,
    excluded_terms JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_search_config_field (
    id BINARY(16) PRIMARY KEY,
    product_search_config_id BINARY(16) NOT NULL,
    field VARCHAR(255) NOT NULL,
    tokenize TINYINT(1) NOT NULL DEFAULT 0,
    searchable TINYINT(1) NOT NULL DEFAULT 0,
    ranking INT NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (field, product_search_config_id),
    FOREIGN KEY (product_search_config_id) REFERENCES product_search_config (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_search_keyword (
    id BINARY(16), version_id BINARY(16), language_id BINARY(16),
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    keyword VARCHAR(255) NOT NULL,
    ranking DOUBLE NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id, language_id),
    KEY (keyword, language_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_keyword_dictionary (
    id BINARY(16), language_id BINARY(16),
    keyword VARCHAR(500) NOT NULL,
    reversed VARCHAR(500) AS (REVERSE(keyword)) STORED,
    PRIMARY KEY (id, language_id),
    UNIQUE (language_id, keyword),
    KEY (language_id),
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE seo_url_template (
    id BINARY(16) PRIMARY KEY,
    sales_channel_id BINARY(16),
    route_name VARCHAR(255) NOT NULL,
    entity_name VARCHAR(64) NOT NULL,
    template VARCHAR(750),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (sales_channel_id, route_name),
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE seo_url (
    id BINARY(16) PRIMARY KEY,
    language_id BINARY(16) NOT NULL,
    sales_channel_id BINARY(16),
    foreign_key BINARY(16) NOT NULL,
    route_name VARCHAR(50) NOT NULL,
    path_info VARCHAR(750) NOT NULL,
    seo_path_info VARCHAR(750) NOT NULL,
    is_canonical TINYINT(1),
    is_modified TINYINT(1) NOT NULL DEFAULT 0,
    is_deleted TINYINT(1) NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (language_id, sales_channel_id, seo_path_info),
    UNIQUE (language_id, sales_channel_id, foreign_key, route_name, is_canonical),
    KEY (foreign_key, sales_channel_id),
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_media (
    id BINARY(16), version_id BINARY(16),
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    media_id BINARY(16) NOT NULL,
    position INT NOT NULL DEFAULT 1,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_download (
    id BINARY(16), version_id BINARY(16),
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    media_id BINARY(16) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE product_review (
    id BINARY(16) PRIMARY KEY,
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (product_id, product_version_id) REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_custom_field_set (
    custom_field_set_id BINARY(16),
    product_id BINARY(16), product_version_id BINARY(16),
    PRIMARY KEY (custom_field_set_id, product_id, product_version_id),
    FOREIGN KEY (custom_field_set_id) REFERENCES custom_field_set (id) ON DELETE CASCADE,
    FOREIGN KEY (product_id, product_version_id) REFERENCES product (id, version_id) ON DELETE CASCADE
);

CREATE TABLE main_category (
    id BINARY(16) PRIMARY KEY,
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    category_id BINARY(16) NOT NULL, category_version_id BINARY(16) NOT NULL,
    sales_channel_id BINARY(16) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (product_id, product_version_id, sales_channel_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (category_id, category_version_id)
        REFERENCES category (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE
);
