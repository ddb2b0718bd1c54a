-- Just enough of an order to tell how many units of a product are still open.

CREATE TABLE state_machine_state (
    id BINARY(16) PRIMARY KEY,
    state_machine_id BINARY(16) NOT NULL,
    technical_name VARCHAR(255) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    UNIQUE (technical_name, state_machine_id)
);

CREATE TABLE `order` (
    id BINARY(16), version_id BINARY(16),
    order_number VARCHAR(64),
    state_id BINARY(16) NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (state_id) REFERENCES state_machine_state (id) ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE TABLE order_line_item (
    id BINARY(16), version_id BINARY(16),
    order_id BINARY(16) NOT NULL, order_version_id BINARY(16) NOT NULL,
    product_id BINARY(16), product_version_id BINARY(16),
    type VARCHAR(255),
    referenced_id VARCHAR(255),
    quantity INT NOT NULL,
    created_at DATETIME(3) NOT NULL, updated_at DATETIME(3),
    PRIMARY KEY (id, version_id),
    FOREIGN KEY (order_id, order_version_id) REFERENCES `order` (id, version_id) ON DELETE CASCADE ON UPDATE CASCADE,
    FOREIGN KEY (product_id, product_version_id)
        REFERENCES product (id, version_id) ON DELETE SET NULL ON UPDATE CASCADE
);
