<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;

final class StrategyTest extends ImportTestCase
{
    public function test_create_and_update_each_skip_the_rows_of_the_other(): void
    {
        $this->create('A', ['stock' => 1]);
        $file = [
            self::newProduct('A', ['stock' => 2, 'manufacturer' => 'Only for A']),
            self::newProduct('B', ['stock' => 3, 'manufacturer' => '']),
        ];

        $planned = $this->importWithoutWrites($file, '--mode=create', '--dry-run');
        $created = $this->import($file, '--mode=create');

        self::assertSame(['created' => 1, 'skipped' => 1], $created->counts());
        self::assertSame($created->counts(), $planned->counts());
        self::assertSame(0, $this->sql->count("product_manufacturer_translation WHERE name = 'Only for A'"));

        $updated = $this->import("product_number,stock\nA,5\nC,abc\n", '--mode=update');

        self::assertSame(['updated' => 1, 'skipped' => 1], $updated->counts());
        self::assertSame(['A' => 5, 'B' => 3], $this->all('stock'));
    }

    public function test_the_mode_holds_for_the_other_types(): void
    {
        $this->create('A', ['categories' => 'Men|Women']);
        $categories = "category_path,meta_title\nKids > Hats,New\nWomen,Changed\nMen,Changed\n";

        $created = $this->import($categories, '--type=category', '--mode=create');
        $stocks = $this->import("product_number,stock\nA,5\nB,6\n", '--type=inventory', '--mode=update');
        $rules = $this->importWithoutWrites("name,conditions\nNew,[]\n", '--type=rules', '--mode=update');

        self::assertSame(['created' => 1, 'skipped' => 2], $created->counts());
        self::assertSame(
            ['New'],
            $this->sql->column('SELECT meta_title FROM category_translation WHERE meta_title > ""'),
        );
        self::assertSame(['updated' => 1, 'skipped' => 1], $stocks->counts());
        self::assertSame(['skipped' => 1], $rules->expect(Result::CLEAN)->counts());
    }

    public function test_columns_set_on_creation_leave_hand_edits_alone(): void
    {
        $cells = ['name.de-DE' => 'Hemd', 'active' => 1, 'price_net' => '8', 'property.Color' => 'Red', 'stock' => 1];
        $only = '--set-on-create=name, active,price,property';
        $this->import([self::newProduct('A', $cells)], $only);
        $this->update('A', [
            'name' => 'Mine',
            'name.de-DE' => 'Meins',
            'active' => 0,
            'price' => '99',
            'property.Color' => 'Blue',
        ]);
        $cells['stock'] = 2;

        $this->import([self::newProduct('A', $cells), self::newProduct('B', $cells)], $only);

        $state = fn(string $number): array => [
            $this->product($number)->text('name'),
            $this->product($number)->text('name', 'de-DE'),
            $this->product($number)->get('CONCAT(active, "/", stock)'),
            $this->product($number)->prices()->gross(),
            $this->product($number)->properties(),
        ];
        self::assertSame(['Mine', 'Meins', '0/2', ['EUR' => 99.0], ['Color=Blue']], $state('A'));
        self::assertSame(['Product B', 'Hemd', '1/2', ['EUR' => 10.0], ['Color=Red']], $state('B'));
    }

    public function test_a_name_with_a_suffix_protects_only_that_column(): void
    {
        $this->create('A', ['name.de-DE' => 'Meins']);

        $this->update('A', ['name' => 'New', 'name.de-DE' => 'Neu'], '--set-on-create=name.de-DE');

        self::assertSame(['New', 'Meins'], [
            $this->product('A')->text('name'),
            $this->product('A')->text('name', 'de-DE'),
        ]);
    }

    public function test_new_products_land_where_the_options_say_unless_their_row_does(): void
    {
        $this->create('OLD', ['categories' => 'Men']);
        $this->shop->addCategory('Inbox', $this->shop->storefrontRoot());
        $file = <<<'CSV'
            product_number,parent_product_number,name,price,categories,visibility,active
            OLD,,,,,,
            OLD-1,OLD,,,,,1
            A,,A,1,,,1
            A-1,A,,,,,1
            B,,B,1,Men,Storefront:link_only,
            CSV;
        $options = [
            '--new-category=Inbox',
            '--new-sales-channel=Storefront',
            '--new-active=no',
            '--set-on-create=active',
        ];

        $this->import($file, ...$options);

        $places = fn(string $number): array => [
            $this->product($number)->categories(),
            $this->product($number)->visibilities(),
        ];
        self::assertSame(['A' => 0, 'A-1' => null, 'B' => 0, 'OLD' => 1, 'OLD-1' => 0], $this->all('active'));
        self::assertSame([['Home/Inbox'], ['Storefront' => 30]], $places('A'));
        self::assertSame([[], []], $places('A-1'));
        self::assertSame([['Home/Men'], ['Storefront' => 10]], $places('B'));
        self::assertSame(['Home/Men'], $this->product('OLD')->categories());
        $this->assertUnchangedBy($file, ...$options);
    }

    public function test_an_option_that_cannot_be_followed_stops_the_run(): void
    {
        $file = [self::newProduct('A')];

        $this->importWithoutWrites($file, '--set-on-create=nmae')->expectFailure('--set-on-create', 'nearest: name');
        $this->importWithoutWrites($file, '--new-category=Nowhere')->expectFailure(
            '--new-category',
            'names no category',
        );
        $this->importWithoutWrites($file, '--match-by=custom.erp')->expectFailure('no column custom.erp');
        $this->importWithoutWrites($file, '--type=inventory', '--mode=create')->expectFailure('--mode=create');
    }
}
