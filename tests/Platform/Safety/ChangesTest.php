<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Safety;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Project;

/** The lines of a dry run's full list. */
final class ChangesTest extends ImportTestCase
{
    use WithImages;

    protected function setUp(): void
    {
        parent::setUp();
        $this->setUpImages();
    }

    public function test_a_product_file_shows_new_things_old_and_new_cells_and_outliers(): void
    {
        $this->create('A', ['categories' => 'Men', 'property.Color' => 'Red', 'custom.care' => 'Cold']);

        self::assertSame(
            [
                ';create;category;Men > Hats;;;',
                ';create;property_group_option;Color:Blue;;;',
                '2;update;product;A;price;10;4.5',
                '2;update;product;A;active;1;0',
                '2;update;product;A;categories;Men;Men > Hats',
                '2;update;product;A;property.COLOR;Red;Blue',
                '2;update;product;A;custom.Care;Cold;',
                '2;price_fall;product;A;price;10;4.5',
                '2;deactivate;product;A;active;1;0',
                '3;create;product;B;product_number;;B',
                '3;create;product;B;name;;Birch',
                '3;create;product;B;price;;1234.5',
                '3;create;product;B;active;;1',
            ],
            $this->changes(<<<'CSV'
                product_number;name;price;active;categories;property.COLOR;custom.Care
                A;Product A;4,50;no;men > Hats;Blue;__CLEAR__
                B;Birch;1.234,50;;;;
                C;Cedar;abc;;Women;;
                CSV),
        );
    }

    public function test_each_other_type_shows_its_cells(): void
    {
        $this->import([
            self::newProduct('A', ['properties' => 'Color:Red', 'categories' => 'Men > Hats', 'custom.care' => 'Cold']),
            self::newProduct('B'),
        ]);
        $this->import("product_number,parent_product_number,variant_options\nV,A,Size:M\n");
        $this->import("name,conditions\nTrade,[]\n", '--type=rules');
        $lists = "_row_type,product_number,cross_selling_name,cross_selling_products\nCROSS_SELLING,A,Also,";
        $this->import("{$lists}B\n", '--type=product_extra');
        $cases = [
            ['inventory', "product_number,stock\nA,7", ['2;update;product;A;stock;0;7']],
            [
                'product_variants',
                "product_number,price\nV,100",
                ['2;update;product;V;price;;100', '2;price_rise;product;V;price;10;100'],
            ],
            ['category', "category_path,name\nMen > Hats,Caps", ['2;update;category;Men > Hats;name;Hats;Caps']],
            ['rules', "name,priority\nTrade,5", ['2;update;rule;Trade;priority;1;5']],
            [
                'entities_metadata',
                "_row_type,group_name,option_name,color_hex_code\nPROPERTY_GROUP_OPTION,Color,Red,#f00",
                ['2;update;property_group_option;Color:Red;color_hex_code;;#f00'],
            ],
            ['product_extra', "{$lists}V|B", ['2;update;product_cross_selling;A / Also;cross_selling_products;B;V|B']],
            [
                'product_extra',
                "_row_type,product_number,group_name,option_name\nPRODUCT_PROPERTY,A,Color,__CLEAR__",
                ['2;update;product;A / Color;option_name;Red;'],
            ],
            [
                'product_extra',
                "_row_type,product_number,custom_field_name,custom_field_value\nPRODUCT_CUSTOM_FIELD,A,care,Hot",
                ['2;update;product;A / care;custom_field_value;Cold;Hot'],
            ],
        ];
        foreach ($cases as [$type, $file, $lines]) {
            self::assertSame($lines, $this->changes($file, "--type={$type}"));
        }
    }

    public function test_shopwares_files_show_their_own_columns(): void
    {
        $this->import("name,conditions\nTrade,[]\n", '--type=rules');
        $rule = $this->sql->value("SELECT LOWER(HEX(id)) FROM rule WHERE name = 'Trade'");
        $tier = "id;product_id;rule_id;price_net;price_gross;quantity_start\nt;a;{$rule};";
        $list = "id;name;product_id;type;assigned_products\nx;Also;a;productList;";
        $products = "id;product_number;name;price_net;price_gross;tax_rate;manufacturer_name;category_paths\na;A;Cap;8;10;";
        foreach (["{$products}19;Acme;", "{$tier}8;9;1", $list] as $file) {
            $this->import("{$file}\n", '--origin=shopware');
        }

        self::assertSame(
            [
                ';create;category;Hats;;;',
                ';create;product_manufacturer;Zeta;;;',
                '2;update;product;A;tax_rate;19;7',
                '2;update;product;A;manufacturer_name;Acme;Zeta',
                '2;update;product;A;category_paths;;Home>Hats',
            ],
            $this->changes("{$products}7;Zeta;Home>Hats", '--origin=shopware'),
        );
        self::assertSame(
            ['2;update;product_price;A;price_gross;9;0', '2;price_zero;product;A;advanced_prices;9;0'],
            $this->changes("{$tier}8;0;1", '--origin=shopware'),
        );
        self::assertSame(
            ['2;update;product_cross_selling;A / Also;assigned_products;;' . md5('a')],
            $this->changes("{$list}a", '--origin=shopware'),
        );
    }

    public function test_images_show_without_their_secrets_and_without_a_download(): void
    {
        $this->create('A', ['media' => $old = $this->cell('a')]);
        $this->images->takeRequests();
        $new = $this->cell('b');
        $secret = str_replace('://', replace: '://user:secret@', subject: $new) . '?token=secret';

        self::assertSame(
            ["2;update;product;A;media;{$old};{$new}?…", "2;create;media;{$new}?…;;;"],
            $this->changes("product_number,media\nA,{$secret}"),
        );
        self::assertSame(
            ['2;update;product;A;media_alt;;Front'],
            $this->changes("product_number,media,media_alt\nA,{$old},Front"),
        );
        self::assertSame([], $this->images->takeRequests());
    }

    /** @return list<string> */
    private function changes(string $file, string ...$options): array
    {
        $list = $this->folder->path('changes.csv');
        $result = $this->importWithoutWrites("{$file}\n", '--dry-run', "--changes={$list}", ...$options);
        self::assertSame('finished', $result->get('status'), $result->output);

        return array_map(static fn(array $line): string => implode(';', $line), Csv::read(Project::read($list)));
    }
}
