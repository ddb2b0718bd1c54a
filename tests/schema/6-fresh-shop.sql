-- The rows of a freshly installed shop. Literal ids are Shopware's `Defaults`; the others differ from shop to shop.

SET @now = UTC_TIMESTAMP(3),
    @live = 0x0fa91ce3e96a4bc2be4bd9ce752c3425,
    @english = 0x2fbb5fe2e29a4d70aa5854ce7ce3e20b,
    @euro = 0xb7d2554b0ce847cd82f3ac9bd1c0dfca,
    @storefront_type = 0x8a243080f92e4c719546314b577cf82b,
    @headless_type = 0xf183ee5650cf4bdb8a774337575067a6,
    @german = UNHEX(MD5('German')),
    @home = UNHEX(MD5('Home')),
    @listing = UNHEX(MD5('Listing layout')),
    @storefront = UNHEX(MD5('Storefront')),
    @headless = UNHEX(MD5('Headless'));

INSERT INTO locale (id, code, created_at) VALUES
    (UNHEX(MD5('en-GB')), 'en-GB', @now),
    (UNHEX(MD5('de-DE')), 'de-DE', @now),
    (UNHEX(MD5('fr-FR')), 'fr-FR', @now);

INSERT INTO language (id, name, locale_id, translation_code_id, active, created_at) VALUES
    (@english, 'English', UNHEX(MD5('en-GB')), UNHEX(MD5('en-GB')), 1, @now),
    (@german, 'Deutsch', UNHEX(MD5('de-DE')), UNHEX(MD5('de-DE')), 1, @now);

SET @cents = '{"decimals": "2", "interval": 0.01, "roundForNet": true}';
INSERT INTO currency (id, iso_code, symbol, factor, item_rounding, total_rounding, created_at) VALUES
    (@euro, 'EUR', '€', 1, @cents, @cents, @now),
    (UNHEX(MD5('USD')), 'USD', '$', 1.17085, @cents, @cents, @now),
    (UNHEX(MD5('DKK')), 'DKK', 'kr', 7.47, @cents, @cents, @now);

INSERT INTO tax (id, name, tax_rate, position, created_at) VALUES
    (UNHEX(MD5('19%')), 'Standard rate', 19, 1, @now),
    (UNHEX(MD5('7%')), 'Reduced rate', 7, 2, @now),
    (UNHEX(MD5('0%')), 'Reduced rate 2', 0, 3, @now);

INSERT INTO delivery_time (id, min, max, unit, created_at) VALUES
    (UNHEX(MD5('1-3 days')), 1, 3, 'day', @now),
    (UNHEX(MD5('2-5 days')), 2, 5, 'day', @now),
    (UNHEX(MD5('1-2 weeks')), 1, 2, 'week', @now),
    (UNHEX(MD5('3-4 weeks')), 3, 4, 'week', @now),
    (UNHEX(MD5('Instant download')), 0, 0, 'hour', @now);

INSERT INTO delivery_time_translation (delivery_time_id, language_id, name, created_at) VALUES
    (UNHEX(MD5('1-3 days')), @english, '1-3 days', @now),
    (UNHEX(MD5('1-3 days')), @german, '1-3 Tage', @now),
    (UNHEX(MD5('2-5 days')), @english, '2-5 days', @now),
    (UNHEX(MD5('2-5 days')), @german, '2-5 Tage', @now),
    (UNHEX(MD5('1-2 weeks')), @english, '1-2 weeks', @now),
    (UNHEX(MD5('1-2 weeks')), @german, '1-2 Wochen', @now),
    (UNHEX(MD5('3-4 weeks')), @english, '3-4 weeks', @now),
    (UNHEX(MD5('3-4 weeks')), @german, '3-4 Wochen', @now),
    (UNHEX(MD5('Instant download')), @english, 'Instant download', @now),
    (UNHEX(MD5('Instant download')), @german, 'Sofort verfügbar', @now);

INSERT INTO rule (id, name, priority, created_at) VALUES (UNHEX(MD5('Always')), 'Always valid (Default)', 100, @now);
INSERT INTO rule_condition (id, rule_id, type, value, created_at) VALUES
    (UNHEX(MD5('Always: condition')), UNHEX(MD5('Always')), 'alwaysValid', '{"isAlwaysValid": true}', @now);

INSERT INTO cms_page (id, version_id, type, created_at) VALUES (@listing, @live, 'product_list', @now);

INSERT INTO category (id, version_id, type, cms_page_id, created_at) VALUES (@home, @live, 'page', @listing, @now);
INSERT INTO category_translation (category_id, category_version_id, language_id, name, breadcrumb, created_at)
    SELECT @home, @live, id, 'Home', JSON_OBJECT(LOWER(HEX(@home)), 'Home'), @now FROM language;

INSERT INTO sales_channel
    (id, type_id, language_id, currency_id, navigation_category_id, navigation_category_version_id, created_at) VALUES
    (@headless, @headless_type, @english, @euro, @home, @live, @now),
    (@storefront, @storefront_type, @english, @euro, @home, @live, @now);

INSERT INTO sales_channel_translation (sales_channel_id, language_id, name, created_at) VALUES
    (@headless, @english, 'Headless', @now),
    (@headless, @german, 'Headless', @now),
    (@storefront, @english, 'Storefront', @now);

INSERT INTO sales_channel_language (sales_channel_id, language_id) VALUES
    (@headless, @english), (@headless, @german), (@storefront, @english), (@storefront, @german);

INSERT INTO sales_channel_domain (id, sales_channel_id, language_id, url, created_at) VALUES
    (UNHEX(MD5('Storefront: domain')), @storefront, @english, 'http://localhost', @now);

INSERT INTO seo_url_template (id, route_name, entity_name, template, created_at) VALUES
    (UNHEX(MD5('Product URL')), 'frontend.detail.page', 'product',
        '{{ product.translated.name }}/{{ product.productNumber }}', @now),
    (UNHEX(MD5('Category URL')), 'frontend.navigation.page', 'category',
        '{% for part in category.seoBreadcrumb %}{{ part }}/{% endfor %}', @now);

INSERT INTO product_search_config (id, language_id, excluded_terms, created_at) VALUES
    (@english, @english, '["and", "for", "the", "with"]', @now),
    (@german, @german, '["der", "die", "das", "mit", "und"]', @now);

INSERT INTO product_search_config_field (id, product_search_config_id, field, tokenize, searchable, ranking, created_at)
    SELECT UNHEX(CONCAT(position, SUBSTRING(HEX(config.id), 2))), config.id, field, tokenize, ranking > 0, ranking, @now
    FROM product_search_config config, (
        SELECT 1 position, 'name' field, 1 tokenize, 700 ranking
        UNION SELECT 2, 'description', 0, 0
        UNION SELECT 3, 'productNumber', 0, 1000
        UNION SELECT 4, 'manufacturerNumber', 0, 500
        UNION SELECT 5, 'ean', 0, 500
        UNION SELECT 6, 'customSearchKeywords', 0, 800
        UNION SELECT 7, 'manufacturer.name', 0, 500
        UNION SELECT 8, 'categories.name', 0, 0
    ) defaults;

INSERT INTO system_config (id, configuration_key, configuration_value, created_at) VALUES
    (UNHEX(MD5('Default tax')), 'core.tax.defaultTaxRate', JSON_OBJECT('_value', MD5('19%')), @now),
    (UNHEX(MD5('Default layout')), 'core.cms.default_category_cms_page', JSON_OBJECT('_value', MD5('Listing layout')), @now);
