<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Mapping;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Samples;

/** Public files of other shop systems. No mapping reads their URLs. */
final class SampleTest extends MappingTestCase
{
    public function test_the_sunrise_categories_become_a_tree_in_two_languages(): void
    {
        $file = Samples::read('sunrise/categories.csv');
        $mapping = $this->mapping([
            'columns' => [
                'category_path' => ['from' => 'name.en', 'tree' => ['id' => 'externalId', 'parent' => 'parentId']],
                'name.de-DE' => 'name.de',
                'custom.key' => 'key',
            ],
            'otherColumns' => 'ignore',
        ]);
        $rows = array_column(Csv::read($file), column_key: null, index_key: 'externalId');

        self::assertSame(['created' => count($rows)], $this->import($file, '--type=category', $mapping)->counts());
        $stored = array_column(
            $this->export('--type=category', '--locales=de-DE'),
            column_key: null,
            index_key: 'custom.key',
        );
        foreach ($rows as $row) {
            $above = $row['parentId'] === '' ? '' : $stored[$rows[$row['parentId']]['key']]['category_path'] . ' > ';
            self::assertSame($above . trim($row['name.en']), $stored[$row['key']]['category_path']);
            self::assertSame($row['name.de'], $stored[$row['key']]['name.de-DE']);
        }
        $this->assertUnchangedBy($file, '--type=category', $mapping);
    }

    public function test_the_sunrise_inventory_sets_the_stock_of_the_products_that_exist(): void
    {
        $file = Samples::read('sunrise/inventory.csv');
        $rows = Csv::read($file);
        $known = array_column(array_slice($rows, offset: 0, length: 200), 'quantityOnStock', 'sku');
        $this->import(array_map(static fn(int|string $sku): array => self::newProduct(
            (string) $sku,
        ), array_keys($known)));

        $mapping = $this->mapping(['columns' => ['product_number' => 'sku', 'stock' => 'quantityOnStock']]);
        $result = $this->tryImport($file, '--type=inventory', $mapping)->expect(Result::BAD_ROWS);

        self::assertEquals($known, $this->all('stock'));
        $refused = Csv::read((string) file_get_contents($this->folder->path('errors.csv')));
        self::assertSame(count($rows) - count($known), $result->get('failed'));
        self::assertSame(array_column(array_slice($rows, offset: 200), 'sku'), array_column($refused, 'sku'));
        self::assertSame(
            [],
            preg_grep('/^row \d+, sku: "\w+" is not in the shop/', array_column($refused, '_error'), PREG_GREP_INVERT),
        );
    }

    public function test_the_topdata_products_lack_a_price_until_the_mapping_gives_one(): void
    {
        $file = Samples::read('topdata/demo-products.csv');
        $rows = array_map(
            static fn(string $line): array => explode(';', trim($line)),
            array_slice(explode("\n", trim($file)), offset: 1),
        );
        $columns = [
            'product_number' => 'article_no',
            'name' => ['expression' => 'short_desc'],
            'manufacturer' => ['expression' => "short_desc|split(' ')|first"],
            'manufacturer_number' => 'oem',
            'ean' => ['expression' => "ean|pad(13, '0')"],
        ];
        $refused = $this->importWithoutWrites($file, $this->mapping(['columns' => $columns]))->expect(Result::BAD_ROWS);
        self::assertCount(
            count($rows),
            preg_grep('/a new product needs .*price/', $refused->errors()),
            $refused->output,
        );

        self::assertSame(['created' => count($rows)], $this->import($file, $this->rules($columns))->counts());
        foreach ($rows as [$number, $name, $ean, $oem]) {
            $product = $this->product($number);
            self::assertSame([trim($name), explode(' ', $name)[0], sprintf('%013d', $ean), $oem], [
                $product->text('name'),
                $product->nameOf('product_manufacturer'),
                $product->get('ean'),
                $product->get('manufacturer_number'),
            ]);
        }
    }
}
