-- What an import creates on demand: categories, manufacturers, properties, tags and custom fields.

CREATE TABLE category (
    id BINARY(16), version_id BINARY(16),
    auto_increment INT NOT NULL AUTO_INCREMENT UNIQUE,
    parent_id BINARY(16), parent_version_id BINARY(16),
    after_category_id BINARY(16), after_category_version_id BINARY(16),
    cms_page_id BINARY(16), cms_page_version_id BINARY(16) NOT NULL DEFAULT 0x0fa91ce3e96a4bc2be4bd9ce752c3425,
    media_id BINARY(16),
    product_stream_id BINARY(16),
    custom_entity_type_id BINARY(16),
    type VARCHAR(32) NOT NULL,
    product_assignment_type VARCHAR(32) NOT NULL DEFAULT 'product',
    active TINYINT(1) NOT NULL DEFAULT 1,
    visible TINYINT(1) UNSIGNED NOT NULL DEFAULT 1,
    display_nested_products TINYINT(1) UNSIGNED NOT NULL DEFAULT 1,
    -- Derived
    path LONGTEXT,
    level INT UNSIGNED NOT NULL DEFAULT 1,
    child_count INT UNSIGNED NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    KEY (level),
    FOREIGN KEY (parent_id, parent_version_id) REFERENCES category (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (after_category_id, after_category_version_id)
        REFERENCES category (id, version_id) ON DELETE SET NULL ON UPDATE CASCADE,
    FOREIGN KEY (cms_page_id, cms_page_version_id)
        REFERENCES cms_page (id, version_id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE SET NULL ON UPDATE CASCADE,
    FOREIGN KEY (product_stream_id) REFERENCES product_stream (id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE category_translation (
    category_id BINARY(16), category_version_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    description LONGTEXT,
    meta_title VARCHAR(255), meta_description VARCHAR(255), keywords VARCHAR(255),
    link_type VARCHAR(255), link_new_tab TINYINT, internal_link BINARY(16), external_link MEDIUMTEXT,
    custom_fields JSON,
    slot_config JSON,
    -- Derived
    breadcrumb JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (category_id, category_version_id, language_id),
    FOREIGN KEY (category_id, category_version_id)
        REFERENCES category (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_manufacturer (
    id BINARY(16), version_id BINARY(16),
    media_id BINARY(16),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE SET NULL ON UPDATE CASCADE
);

CREATE TABLE product_manufacturer_translation (
    product_manufacturer_id BINARY(16), product_manufacturer_version_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    description LONGTEXT,
    link LONGTEXT,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (product_manufacturer_id, product_manufacturer_version_id, language_id),
    FOREIGN KEY (product_manufacturer_id, product_manufacturer_version_id)
        REFERENCES product_manufacturer (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE property_group (
    id BINARY(16) PRIMARY KEY,
    sorting_type VARCHAR(50) NOT NULL DEFAULT 'alphanumeric',
    display_type VARCHAR(50) NOT NULL DEFAULT 'text',
    filterable TINYINT(1) NOT NULL DEFAULT 1,
    visible_on_product_detail_page TINYINT(1) DEFAULT 1,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE property_group_translation (
    property_group_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    description LONGTEXT,
    position INT DEFAULT 1,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (property_group_id, language_id),
    FOREIGN KEY (property_group_id) REFERENCES property_group (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE property_group_option (
    id BINARY(16) PRIMARY KEY,
    property_group_id BINARY(16) NOT NULL,
    color_hex_code VARCHAR(20),
    media_id BINARY(16),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (property_group_id) REFERENCES property_group (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE SET NULL ON UPDATE CASCADE
);

CREATE TABLE property_group_option_translation (
    property_group_option_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    position INT NOT NULL DEFAULT 1,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (property_group_option_id, language_id),
    FOREIGN KEY (property_group_option_id) REFERENCES property_group_option (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE tag (
    id BINARY(16) PRIMARY KEY,
    name VARCHAR(255) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE custom_field_set (
    id BINARY(16) PRIMARY KEY,
    name VARCHAR(255) NOT NULL,
    app_id BINARY(16),
    config JSON,
    active TINYINT(1) NOT NULL DEFAULT 1,
    global TINYINT(1) NOT NULL DEFAULT 0,
    position INT NOT NULL DEFAULT 1,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3)
);

CREATE TABLE custom_field_set_relation (
    id BINARY(16) PRIMARY KEY,
    set_id BINARY(16) NOT NULL,
    entity_name VARCHAR(64) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (set_id, entity_name),
    FOREIGN KEY (set_id) REFERENCES custom_field_set (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE custom_field (
    id BINARY(16) PRIMARY KEY,
    set_id BINARY(16),
    name VARCHAR(255) NOT NULL UNIQUE,
    type VARCHAR(255) NOT NULL,
    config JSON,
    active TINYINT(1) NOT NULL DEFAULT 1,
    allow_customer_write TINYINT NOT NULL DEFAULT 0,
    allow_cart_expose TINYINT(1) NOT NULL DEFAULT 0,
    store_api_aware TINYINT(1) NOT NULL DEFAULT 1,
    include_in_search TINYINT(1) NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (set_id) REFERENCES custom_field_set (id) ON DELETE CASCADE ON UPDATE CASCADE
);
