-- Sales channels and the settings that can differ between them.

CREATE TABLE sales_channel (
    id BINARY(16) PRIMARY KEY,
    type_id BINARY(16) NOT NULL,
    language_id BINARY(16) NOT NULL,
    currency_id BINARY(16) NOT NULL,
    navigation_category_id BINARY(16) NOT NULL, navigation_category_version_id BINARY(16) NOT NULL,
    footer_category_id BINARY(16), service_category_id BINARY(16),
    active TINYINT(1) NOT NULL DEFAULT 1,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (currency_id) REFERENCES currency (id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (navigation_category_id, navigation_category_version_id)
        REFERENCES category (id, version_id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE sales_channel_translation (
    sales_channel_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (sales_channel_id, language_id),
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE sales_channel_language (
    sales_channel_id BINARY(16), language_id BINARY(16),
    PRIMARY KEY (sales_channel_id, language_id),
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE sales_channel_domain (
    id BINARY(16) PRIMARY KEY,
    sales_channel_id BINARY(16) NOT NULL,
    language_id BINARY(16) NOT NULL,
    url VARCHAR(255) NOT NULL UNIQUE,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE system_config (
    id BINARY(16) PRIMARY KEY,
    configuration_key VARCHAR(255) NOT NULL,
    configuration_value JSON NOT NULL,
    sales_channel_id BINARY(16),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (configuration_key, sales_channel_id),
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE
);
