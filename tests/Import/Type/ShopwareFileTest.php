<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Type;

use Fujin\Shuttle\Tests\Support\CatalogState;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Undoing;

/** What tests/Shop/BuiltIn cannot hold against Shopware's importer: refusals, reruns, and where we differ. */
final class ShopwareFileTest extends ImportTestCase
{
    use Undoing;
    use WithImages;

    private const PRODUCTS = <<<'CSV'
        id;parent_id;product_number;name;price_net;price_gross;tax_id;tax_rate;tax_name;manufacturer_id;manufacturer_name;categories;sales_channel;propertyIds;optionIds
        a-red;a;A-RED;;;;;;;;;;;;red
        a;;A;"5\" cap";10;12.5;high;25;High;acme;Acme;hats;Storefront;red|blue;
        CSV;

    protected function setUp(): void
    {
        parent::setUp();
        $this->setUpImages();
    }

    public function test_each_kind_is_recognised_and_imports_in_any_row_order(): void
    {
        foreach ($this->files() as $kind => $file) {
            $result = $this->import($file, '--batch-size=1');

            self::assertStringContainsString("recognised Shopware's Import/Export format for {$kind}", $result->output);
            self::assertSame(['created'], array_keys($result->counts()));
            $this->assertUnchangedBy($file);
        }

        $product = $this->product('A');
        self::assertSame([md5('a'), '5\" cap'], [bin2hex($product->id), $product->text('name')]);
        self::assertSame(['High', 'Acme'], [$product->tax(), $product->nameOf('product_manufacturer')]);
        self::assertSame([['Home/Men/Hats'], ['Storefront' => 30]], [$product->categories(), $product->visibilities()]);
        self::assertSame(['Color=Blue', 'Color=Red'], $product->properties());
        self::assertSame(['Color=Red'], $product->options('product_configurator_setting'));
        self::assertSame(['Trade:1-9', 'Trade:10-'], array_keys($product->tiers()));
        self::assertSame(
            [$this->product('A-RED')->id],
            $this->sql->column('SELECT product_id FROM product_cross_selling_assigned_products'),
        );
    }

    public function test_each_kind_can_be_undone(): void
    {
        $changes = [
            "id;parent_id;name;visible\nhats;" . bin2hex($this->shop->storefrontRoot()) . ";Caps;0\n",
            "id;name;group_id;group_name\nred;Scarlet;color;Colour\n",
            "id;product_number;price_net;price_gross;categories\na;B;8;10;" . md5('men') . "\n",
        ];
        $files = [...array_values($this->files()), ...$changes];
        $this->console->output('reindex');
        $history = array_map(fn(string $file): array => [
            CatalogState::of($this->sql),
            $this->track($file, '--batch-size=1'),
        ], $files);

        foreach (array_reverse($history, preserve_keys: true) as $index => [$before, $job]) {
            $this->undo($job);
            $this->assertState($before, $files[$index]);
        }
    }

    public function test_lists_only_add_and_a_price_keeps_what_the_file_lacks(): void
    {
        $this->importCatalog();
        $this->update('A', ['price.DKK' => '80', 'list_price' => '20']);

        $this->import("id;price_net;price_gross;categories;propertyIds\nA;8;10;men;red\n");

        $product = $this->product('A');
        self::assertSame(['Home/Men', 'Home/Men/Hats'], $product->categories());
        self::assertSame(['Color=Blue', 'Color=Red'], $product->properties());
        self::assertSame(['DKK' => 80.0, 'EUR' => 10.0], $product->prices()->gross());
        self::assertStringContainsString('listPrice', (string) $product->get('price'));
    }

    public function test_ids_of_categories_are_never_taken_for_names(): void
    {
        $this->importCatalog();
        $men = md5('men');

        $refused = $this->importWithoutWrites("product_number;tags;categories\nA;Sale;{$men}\n");
        $this->import(json_encode(['product_number' => 'A', 'weight' => 2, 'categories' => $men], JSON_THROW_ON_ERROR));

        self::assertStringContainsString('is an id, not a path', $refused->expect(Result::BAD_ROWS)->errors()[2]);
        self::assertSame(['Home/Men', 'Home/Men/Hats'], $this->product('A')->categories());
    }

    public function test_a_bad_row_names_its_cause_and_writes_nothing(): void
    {
        $this->importCatalog();
        $refusals = [
            "id;manufacturer_id;manufacturer_name;categories\na;new;New;shoes" => 'categories: "shoes" is the id of no category',
            "id;tax_id;tax_rate\na;high;7" => 'tax_rate: "7" is not the rate of the tax',
            "id;tax_id;tax_rate;tax_name\na;1,2E+31;5;Low" => 'tax_id: "1,2E+31" was turned into a number',
            "id;manufacturer_id;manufacturer_name\na;1,2E+31;New" => 'manufacturer_id: "1,2E+31" was turned into a number',
            "id;tax_id\na;low" => 'a new tax needs tax_rate and tax_name',
            "id;parent_id;product_number\nb;nobody;B" => 'parent_id: "nobody" is the id of no product',
            "id;parent_id;visible\nmen;hats;1" => 'parent_id: "hats" is this category, or lies below it',
            "id;visible\nnew;1" => 'a new category needs name',
            "id;name;group_id;group_name\nred;Red;size;Size" => 'cannot move',
            "id;product_id;rule_id\nnew;a;none" => 'rule_id: "none" is the id of no rule',
            "id;product_id;assigned_products\nmore;a-red;" => 'cannot move to another',
            "id;assigned_products\nmore;a|gone" => 'assigned_products: "gone" is the id of no product',
        ];

        foreach ($refusals as $file => $reason) {
            self::assertStringContainsString(
                $reason,
                $this->importWithoutWrites($file)->expect(Result::BAD_ROWS)->errors()[2],
            );
        }
    }

    public function test_the_summary_counts_what_else_is_new(): void
    {
        $file = "id;product_number;name;price_gross;manufacturer_name;category_paths\na;A;A;1;Acme;Home>Men>Hats\n";
        $run = $this->console->start($this->folder->write('a.csv', $file));

        self::assertSame(Result::CLEAN, $run->wait());
        self::assertStringContainsString("Also new: 2 categories, 1 product manufacturer\n", $run->getOutput());
    }

    public function test_a_row_is_written_with_all_of_its_variants_or_not_at_all(): void
    {
        $this->create('B.1');
        $file = "product_number;name;price_gross;variants\nA;A;1;size: M, L | color: Red\nB;B;1;size: S, XL\nC;C;1;size\n";

        $result = $this->tryImport($file)->expect(Result::BAD_ROWS);
        $this->shop->editProduct('A.1', ['stock' => 5]);

        self::assertSame(['unchanged' => 1, 'failed' => 2], $this->importWithoutWrites($file)->counts());
        self::assertSame(['A' => 0, 'A.0' => 0, 'A.1' => 5, 'B.1' => 0], $this->all('stock'));
        self::assertSame(['color=Red', 'size=L'], $this->product('A.1')->options());
        self::assertStringContainsString('in its variant "B.1"', $result->errors()[3]);
        self::assertStringContainsString('is not of the form', $result->errors()[4]);
        self::assertSame(3, $this->sql->count('property_group_option'));
        $this->tryImport("id;variants\na;size: M\n")->expectFailure('variants needs the column product_number');
    }

    public function test_the_origin_can_be_stated_and_the_strategy_applies(): void
    {
        $this->importCatalog();
        $file = "id;product_number;name;stock\na;NEW;Theirs;3\nb;B;B;4\n";

        self::assertSame(['skipped' => 2], $this->importWithoutWrites($file, '--mode=update')->counts());
        $result = $this->import($file, '--origin=shopware', '--mode=update', '--set-on-create=name');

        self::assertSame(['updated' => 1, 'skipped' => 1], $result->counts());
        self::assertSame(['5\" cap', 3], [$this->product('NEW')->text('name'), $this->product('NEW')->get('stock')]);
        $this->importWithoutWrites("id;stock\na;1\n", '--origin=fujin')->expectFailure('no column product_number');
    }

    public function test_images_go_by_their_url_or_else_by_their_id(): void
    {
        $this->importCatalog();
        $this->import(
            "id;cover_media_id;cover_media_url;cover_media_alt;media\na;x;{$this->cell('front')};Cap;{$this->cell(
                'back',
            )}\n",
        );
        $this->import("id;group_id;media_url\nred;color;{$this->cell('swatch')}\n");
        [$back, $front, $swatch] = $this->imported('LOWER(HEX(id))');

        $result = $this->import("id;cover_media_id\na-red;{$back}\na;unknown\n");
        $this->import("id;visible;media_id\nhats;1;{$front}\n");

        self::assertSame(['front* back', 'back*'], [$this->gallery('A'), $this->gallery('A-RED')]);
        self::assertSame(
            ['Cap'],
            $this->sql->column(
                'SELECT alt FROM media_translation WHERE alt IS NOT NULL AND media_id = UNHEX(?)',
                $front,
            ),
        );
        self::assertStringContainsString('"unknown" is the id of no media', $result->onlyWarning());
        $images = fn(string $table): array => $this->sql->column(
            "SELECT LOWER(HEX(media_id)) FROM {$table} WHERE media_id IS NOT NULL",
        );
        self::assertSame([[$front], [$swatch]], [$images('category'), $images('property_group_option')]);
    }

    public function test_a_profile_with_headers_of_its_own_is_recognised_through_a_mapping(): void
    {
        $this->importCatalog();
        $rules = '{"columns": {"id": "Kennung", "categories": "Kategorien", "stock": {"expression": "Kartons * 6"}}}';

        $this->import(
            "Kennung;Kategorien;Kartons\na;men;2\n",
            '--mapping=' . $this->folder->write('mapping.json', $rules),
        );

        self::assertSame([['Home/Men', 'Home/Men/Hats'], 12], [
            $this->product('A')->categories(),
            $this->product('A')->get('stock'),
        ]);
    }

    private function importCatalog(): void
    {
        foreach ($this->files() as $file) {
            $this->import($file);
        }
    }

    /** @return array<string, string> by kind. Some rows have no id, and so go by their names. */
    private function files(): array
    {
        [$root, $rule] = array_map(bin2hex(...), [$this->shop->storefrontRoot(), $this->shop->addRule('Trade')]);

        return [
            'categories' => "id;parent_id;name;visible\nhats;men;Hats;1\nmen;{$root};Men;\n;men;Belts;0\n",
            'properties' => "id;name;group_id;group_name\nred;Red;color;Color\nblue;Blue;color;\n;M;;Size\n;L;;Size\n",
            'products' => self::PRODUCTS,
            'advanced prices' =>
                "id;product_id;rule_id;price_net;price_gross;quantity_start;quantity_end\n"
                    . "first;a;{$rule};8;10;1;9\n;a;{$rule};;5;10;\n",
            'cross-sellings' => "id;name;product_id;type;assigned_products\nmore;More;a;productList;a-red\n",
        ];
    }
}
