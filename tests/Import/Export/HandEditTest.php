<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Export;

use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Project;

/** A shop holds what no import would have written. Its export must still import without a write. */
final class HandEditTest extends ImportTestCase
{
    /** @return iterable<string, array{string}> */
    public static function handEdits(): iterable
    {
        yield 'spaces around names' => [
            "UPDATE product_translation SET name = CONCAT(' ', name, ' '); UPDATE tag SET name = CONCAT(name, ' ');
            UPDATE category_translation SET name = CONCAT(name, ' '); UPDATE property_group_translation SET name = CONCAT(' ', name);
            UPDATE property_group_option_translation SET name = CONCAT(name, ' '); UPDATE rule SET name = CONCAT(name, ' ');
            UPDATE product_manufacturer_translation SET name = CONCAT(name, ' '); UPDATE product_cross_selling_translation SET name = CONCAT(name, ' ');
            UPDATE product SET product_number = CONCAT(product_number, ' '), ean = ' 1 '",
        ];
        yield 'empty texts and lists' => [
            "UPDATE product_translation SET description = '', meta_title = ' ', custom_fields = '[]', custom_search_keywords = '[]';
            UPDATE category_translation SET description = '', custom_fields = '{}'; UPDATE product SET ean = '', purchase_prices = '[]';
            UPDATE rule SET description = '', module_types = '[]'; UPDATE custom_field SET config = NULL",
        ];
        yield 'markup that an import would remove' => [
            "UPDATE product_translation SET description = '<script>x()</script>', name = 'a<b';
            UPDATE category_translation SET description = '<iframe></iframe>'; UPDATE tag SET name = CONCAT('<b>', name);
            UPDATE property_group_option_translation SET name = CONCAT(name, '<i>x</i>')",
        ];
        yield 'values that an import would refuse' => [
            "UPDATE product SET ean = '4.00638E+12', min_purchase = 0; UPDATE product_price SET quantity_start = quantity_start + 1;
            UPDATE property_group SET display_type = 'plugin'; UPDATE category SET type = 'plugin' WHERE parent_id IS NOT NULL;
            UPDATE custom_field SET type = 'plugin'; UPDATE product_cross_selling SET sort_by = 'plugin', `limit` = 0",
        ];
        yield 'missing flags' => [
            'UPDATE product SET active = NULL, is_closeout = NULL, min_purchase = NULL; UPDATE product_cross_selling SET active = NULL',
        ];
        yield 'custom values of the wrong type, or without a field' => [
            'UPDATE product_translation SET custom_fields = \'{"care": 5, "Care": [1], "no-field": {"a": null}, "none": null, "blank": "", "c": "__CLEAR__", "tiny": 1e-9}\'',
        ];
        yield 'prices as the API leaves them' => [
            "UPDATE product SET price = JSON_OBJECT('c"
                . Defaults::EURO
                . "', JSON_OBJECT('currencyId', '"
                . Defaults::EURO
                . "', 'gross', 0.30000000000000004, 'net', '0.0000001', 'linked', true, 'listPrice', JSON_OBJECT('gross', 0, 'net', 0, 'linked', false)))",
        ];
        yield 'names that repeat' => ["UPDATE tag SET name = 'Twin'; UPDATE product_manufacturer_translation SET name = 'Twin';
            UPDATE property_group_option_translation SET name = 'Twin'; UPDATE category_translation SET name = 'Twin' WHERE name IN ('Brewing', 'Grinders');
            UPDATE tax SET tax_rate = 19"];
        yield 'names that differ only in case' => [
            "UPDATE tag SET name = 'GIFT' WHERE name = 'Bestseller'; UPDATE property_group_translation SET name = 'color' WHERE name = 'Material';
            UPDATE category_translation SET name = 'kitchen' WHERE name = 'Food'",
        ];
        yield 'a broken chain of siblings' => ['UPDATE category SET after_category_id = NULL'];
        yield 'rules without conditions' => ['DELETE FROM rule_condition'];
        yield 'gaps in the positions' => [
            'UPDATE product_cross_selling_assigned_products SET position = position * 10; UPDATE rule_condition SET position = 7',
        ];
    }

    /**
     * Where a file cannot tell two things apart, their rows may fail. They must not write.
     *
     * @dataProvider handEdits
     */
    public function test_what_the_admin_or_a_plugin_left_is_not_rewritten(string $statements): void
    {
        foreach (DataTypes::ALL as $type) {
            $this->import(Project::read(Project::path("docs/examples/{$type}.csv")), "--type={$type}");
        }
        array_map($this->sql->execute(...), explode(';', $statements));

        foreach (DataTypes::ALL as $type) {
            $export = $this->exportText("--type={$type}", '--locales=all');
            $result = $this->importWithoutWrites($export, "--type={$type}");
            self::assertSame(['finished', 0], [$result->get('status'), $result->get('success')], $result->output);
            self::assertSame([], preg_grep('/is ambiguous/', $result->errors(), PREG_GREP_INVERT));
        }
    }
}
