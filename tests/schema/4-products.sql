-- Products and the rows that belong to them.

CREATE TABLE product (
    id BINARY(16), version_id BINARY(16),
    auto_increment INT NOT NULL AUTO_INCREMENT UNIQUE,
    product_number VARCHAR(64),
    type VARCHAR(32) NOT NULL DEFAULT 'physical',

    parent_id BINARY(16), parent_version_id BINARY(16),
    product_manufacturer_id BINARY(16), product_manufacturer_version_id BINARY(16),
    product_media_id BINARY(16), product_media_version_id BINARY(16),
    canonical_product_id BINARY(16), canonical_product_version_id BINARY(16),
    cms_page_id BINARY(16), cms_page_version_id BINARY(16) NOT NULL DEFAULT 0x0fa91ce3e96a4bc2be4bd9ce752c3425,
    tax_id BINARY(16),
    unit_id BINARY(16),
    delivery_time_id BINARY(16),
    product_feature_set_id BINARY(16),
    open_graph_media_id BINARY(16),

    price JSON, purchase_prices JSON,
    stock INT NOT NULL, available_stock INT, sales INT NOT NULL DEFAULT 0, restock_time INT,
    manufacturer_number VARCHAR(255), ean VARCHAR(255),
    active TINYINT UNSIGNED, is_closeout TINYINT(1), shipping_free TINYINT(1), mark_as_topseller TINYINT(1) UNSIGNED,
    min_purchase INT UNSIGNED, max_purchase INT UNSIGNED, purchase_steps INT UNSIGNED,
    purchase_unit DECIMAL(11, 4) UNSIGNED, reference_unit DECIMAL(10, 3) UNSIGNED,
    weight DECIMAL(15, 6) UNSIGNED,
    width DECIMAL(10, 3) UNSIGNED, height DECIMAL(10, 3) UNSIGNED, length DECIMAL(10, 3) UNSIGNED,
    release_date DATETIME(3),
    variant_restrictions JSON, variant_listing_config JSON,
    custom_field_set_selection_active TINYINT(1),

    -- Derived: whose rows apply, the product's own or its parent's
    prices BINARY(16), media BINARY(16), visibilities BINARY(16), properties BINARY(16), categories BINARY(16),
    tags BINARY(16), translations BINARY(16), crossSellings BINARY(16), customFieldSets BINARY(16),
    mainCategories BINARY(16),
    -- Derived: the product's own reference, or else its parent's
    tax BINARY(16), manufacturer BINARY(16), unit BINARY(16), cover BINARY(16), deliveryTime BINARY(16),
    featureSet BINARY(16), cmsPage BINARY(16), canonicalProduct BINARY(16), openGraphMedia BINARY(16),
    -- Derived: the rest
    category_tree JSON, category_ids JSON, property_ids JSON, option_ids JSON, tag_ids JSON, stream_ids JSON,
    cheapest_price LONGTEXT, cheapest_price_accessor LONGTEXT,
    available TINYINT(1) NOT NULL DEFAULT 0,
    display_group VARCHAR(64),
    child_count INT,
    rating_average FLOAT,
    states JSON,

    created_at DATETIME(3), updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    UNIQUE (product_number, version_id),
    KEY (product_media_id, product_media_version_id),
    KEY (categories),
    KEY (type),
    FOREIGN KEY (parent_id, parent_version_id) REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (product_manufacturer_id, product_manufacturer_version_id)
        REFERENCES product_manufacturer (id, version_id) ON DELETE SET NULL ON UPDATE CASCADE,
    FOREIGN KEY (canonical_product_id, canonical_product_version_id)
        REFERENCES product (id, version_id) ON DELETE SET NULL,
    FOREIGN KEY (cms_page_id, cms_page_version_id)
        REFERENCES cms_page (id, version_id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (tax_id) REFERENCES tax (id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (unit_id) REFERENCES unit (id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (product_feature_set_id) REFERENCES product_feature_set (id) ON DELETE SET NULL ON UPDATE CASCADE,
    FOREIGN KEY (open_graph_media_id) REFERENCES media (id) ON DELETE SET NULL ON UPDATE CASCADE
);

CREATE TABLE product_translation (
    product_id BINARY(16), product_version_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    description MEDIUMTEXT,
    meta_title VARCHAR(255), meta_description VARCHAR(255), keywords MEDIUMTEXT,
    og_title VARCHAR(255), og_description VARCHAR(255),
    pack_unit VARCHAR(255), pack_unit_plural VARCHAR(255),
    custom_search_keywords JSON,
    custom_fields JSON,
    slot_config JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (product_id, product_version_id, language_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_visibility (
    id BINARY(16) PRIMARY KEY,
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    sales_channel_id BINARY(16) NOT NULL,
    visibility INT NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (product_id, product_version_id, sales_channel_id),
    KEY (product_id, product_version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (sales_channel_id) REFERENCES sales_channel (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_price (
    id BINARY(16), version_id BINARY(16),
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    rule_id BINARY(16) NOT NULL,
    quantity_start INT NOT NULL, quantity_end INT,
    price JSON NOT NULL,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (rule_id) REFERENCES rule (id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE product_category (
    product_id BINARY(16), product_version_id BINARY(16),
    category_id BINARY(16), category_version_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, category_id, category_version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (category_id, category_version_id)
        REFERENCES category (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_property (
    product_id BINARY(16), product_version_id BINARY(16),
    property_group_option_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, property_group_option_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (property_group_option_id) REFERENCES property_group_option (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_option (
    product_id BINARY(16), product_version_id BINARY(16),
    property_group_option_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, property_group_option_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (property_group_option_id) REFERENCES property_group_option (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_tag (
    product_id BINARY(16), product_version_id BINARY(16),
    tag_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, tag_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (tag_id) REFERENCES tag (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_configurator_setting (
    id BINARY(16), version_id BINARY(16),
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    property_group_option_id BINARY(16) NOT NULL,
    media_id BINARY(16),
    price JSON,
    position INT NOT NULL DEFAULT 0,
    custom_fields JSON,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    UNIQUE (product_id, version_id, property_group_option_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (property_group_option_id) REFERENCES property_group_option (id) ON DELETE RESTRICT ON UPDATE CASCADE,
    FOREIGN KEY (media_id) REFERENCES media (id) ON DELETE SET NULL
);

CREATE TABLE product_cross_selling (
    id BINARY(16) PRIMARY KEY,
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    product_stream_id BINARY(16),
    type VARCHAR(255) NOT NULL,
    position INT NOT NULL,
    sort_by VARCHAR(255) NOT NULL, sort_direction VARCHAR(255) NOT NULL,
    active TINYINT(1) DEFAULT 0,
    `limit` INT NOT NULL DEFAULT 24,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (product_stream_id) REFERENCES product_stream (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_cross_selling_translation (
    product_cross_selling_id BINARY(16), language_id BINARY(16),
    name VARCHAR(255),
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (product_cross_selling_id, language_id),
    FOREIGN KEY (product_cross_selling_id) REFERENCES product_cross_selling (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (language_id) REFERENCES language (id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_cross_selling_assigned_products (
    id BINARY(16) PRIMARY KEY,
    cross_selling_id BINARY(16) NOT NULL,
    product_id BINARY(16) NOT NULL, product_version_id BINARY(16) NOT NULL,
    position INT NOT NULL DEFAULT 0,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (cross_selling_id, product_id, product_version_id),
    FOREIGN KEY (cross_selling_id) REFERENCES product_cross_selling (id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (product_id, product_version_id) REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE
);

-- The remaining tables are derived.

CREATE TABLE product_category_tree (
    product_id BINARY(16), product_version_id BINARY(16),
    category_id BINARY(16), category_version_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, category_id, category_version_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (category_id, category_version_id)
        REFERENCES category (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE product_stream_mapping (
    product_id BINARY(16), product_version_id BINARY(16),
    product_stream_id BINARY(16),
    PRIMARY KEY (product_id, product_version_id, product_stream_id),
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (product_stream_id) REFERENCES product_stream (id) ON DELETE CASCADE ON UPDATE CASCADE
);
