<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\BuiltIn;

use Fujin\Shuttle\Tests\Shop\Derived\ShopCopy;
use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Support\Derived\ComparesStates;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Samples;
use Fujin\Shuttle\Tests\Support\Shop;
use PHPUnit\Framework\TestCase;

/** Two copies of the shop take the same files: one from us, the other from Shopware's own importer. */
final class SameResultTest extends TestCase
{
    use ComparesStates;

    /** The one that the sample of advanced prices names. */
    private const RULE = 'cb34dc6f20b6479aa975e1290f442e65';

    /** @var list<ShopCopy> */
    private static array $copies = [];

    private ShopCopy $ours;

    private ShopCopy $theirs;

    private Folder $folder;

    /** The content of all files so far. */
    private string $given = '';

    public static function tearDownAfterClass(): void
    {
        self::$copies = [];
    }

    protected function setUp(): void
    {
        $shop = RealShop::get();
        self::$copies = self::$copies === [] ? [new ShopCopy($shop), new ShopCopy($shop)] : self::$copies;
        [$this->ours, $this->theirs] = self::$copies;
        $this->folder = new Folder();
        array_map(self::reset(...), self::$copies);
    }

    /** @return iterable<string, array{0: list<array{string, string, int}>, 1?: string}> files with their profile and bad rows */
    public static function samples(): iterable
    {
        $references = [
            ['categories', 'category',   0],
            ['properties', 'properties', 0],
        ];

        yield 'catalog' => [[...$references, ['products', 'product', 0], ['advanced_prices', 'advanced_prices', 2]]];
        yield 'bad rows' => [[['products_with_invalid', 'product', 2]]];
        yield 'own identifiers' => [[
            ['cross_selling_products_with_own_identifier', 'product',       0],
            ['cross_selling_with_own_identifier',          'cross_selling', 0],
        ]];
        // Shopware gives an option one configurator setting in all, so that the second product takes the first one's.
        yield 'variants' => [[['products_with_variants', 'product', 0]], 'product_configurator_setting'];
        yield 'list prices' => [[['products_with_list_price', 'product', 0]]];
        // Shopware makes one more tax for each row without a tax_id.
        yield 'sales channels' => [[['products_with_visibility_names', 'product', 1]], 'tax'];
    }

    /**
     * @dataProvider samples
     * @param list<array{string, string, int}> $files
     * @param ?string $except a table in which we differ on purpose
     */
    public function test_shopwares_samples(array $files, ?string $except = null): void
    {
        foreach ($files as [$name, $profile, $badRows]) {
            $this->importInBoth($profile, Samples::read("shopware/{$name}.csv"), $badRows);
        }

        $this->assertSameCatalog($except);
    }

    public function test_files_that_shopware_has_just_exported(): void
    {
        foreach (['entities_metadata', 'category', 'product', 'product_variants', 'product_extra'] as $type) {
            $this->import(
                $this->theirs,
                Project::read("docs/examples/{$type}.csv"),
                "--type={$type}",
            )->expect(Result::CLEAN);
        }
        $number = (string) $this->theirs->sql->value('SELECT MIN(product_number) FROM product');
        $more =
            "product_number,description,purchase_price,advanced_prices\n"
            . "{$number},\"<p>5\\\"\"; two\nlines</p>\",3.5,Trade:1:9|Trade:10:8\n";
        $this->import($this->theirs, $more)->expect(Result::CLEAN);
        $profiles = ['category', 'properties', 'product', 'advanced_prices', 'cross_selling'];
        $files = array_map((new BuiltIn($this->theirs))->export(...), array_combine($profiles, $profiles));
        // 6.6 exports the default layout for a category that has none.
        foreach (array_diff_key($files, ['category' => true]) as $file) {
            self::assertSame(['unchanged'], array_keys($this->import($this->theirs, $file)->counts()), $file);
        }
        self::reset($this->theirs);

        foreach ($files as $profile => $file) {
            $this->importInBoth($profile, $file);
        }

        $this->assertSameCatalog();
    }

    public function test_subsets_of_the_headers_that_change_what_is_there(): void
    {
        $root = bin2hex((new Shop($this->ours->sql))->storefrontRoot());
        $tax = bin2hex((string) $this->ours->sql->value('SELECT MIN(id) FROM tax WHERE tax_rate = 19'));
        // Beside sales_channel, Shopware takes no other text for an id.
        [$a, $b, $rule] = [md5('a'), md5('b'), self::RULE];
        $files = [
            ['category', "id;parent_id;name\nmen;{$root};Men\nsale;{$root};Sale\nhats;men;Hats\ncaps;hats;Caps\n"],
            ['properties', "id;name;group_id;group_name\nred;Red;color;Color\nblue;Blue;color;Color\n"],
            [
                'product',
                "id;product_number;stock;name;price_net;price_gross;tax_id;categories;propertyIds;sales_channel\n"
                    . "{$a};FA;1;Cap;10;11.9;{$tax};caps;red;Storefront\n{$b};FB;1;Hat;20;23.8;{$tax};;;Storefront\n",
            ],
            ['advanced_prices', "id;product_id;rule_id;price_net;price_gross;quantity_start\nt;a;{$rule};8;9.52;1\n"],
            ['cross_selling', "id;name;product_id;type;assigned_products\nx;More;a;productList;b\n"],
            [
                'product',
                "id;product_number;categories;propertyIds;category_paths\na;FA2;sale;blue;\nb;;;;Home>Sale>Belts\n",
            ],
            ['category', "id;parent_id;visible\nhats;sale;0\n"],
            ['properties', "id;name;position\nred;Ruby;5\n"],
            ['advanced_prices', "id;price_net;price_gross;quantity_end\nt;5;5.95;9\n"],
            ['cross_selling', "id;assigned_products\nx;a\n"],
        ];

        foreach ($files as [$profile, $file]) {
            $this->importInBoth($profile, $file);
        }

        $this->assertSameCatalog();
    }

    private static function reset(ShopCopy $copy): void
    {
        $copy->reset();
        // Shopware's importer fills these in for the root, though they belong to no id.
        $copy->sql->execute(
            'UPDATE category SET parent_version_id = version_id, after_category_version_id = version_id',
        );
        $rule = ['id' => (string) hex2bin(self::RULE), 'name' => 'Trade', 'priority' => 1];
        (new Shop($copy->sql))->add('rule', $rule);
    }

    private function import(ShopCopy $copy, string $file, string ...$options): Result
    {
        $path = $this->folder->write('ours.csv', $file);
        $errors = '--error-file=' . $this->folder->path('errors.csv');

        return new Result($copy->start('fujin:shuttle:run', $path, '--json', $errors, ...$options));
    }

    private function importInBoth(string $profile, string $file, int $badRows = 0): void
    {
        $this->given .= $file;
        // These headers fit products too.
        $type = str_starts_with($file, "id;parent_id;name\n") ? 'category' : 'product';
        $result = $this->import($this->ours, $file, "--type={$type}");
        $imported = (new BuiltIn($this->theirs))->import($profile, $this->folder->write('theirs.csv', $file));

        self::assertStringContainsString("recognised Shopware's", $result->output);
        self::assertSame(
            [$badRows, $imported + $badRows],
            [$result->get('failed'), $result->get('total')],
            $result->output,
        );
    }

    private function assertSameCatalog(?string $except = null): void
    {
        $this->theirs->refreshIndex();
        $catalog = new ComparableCatalog($this->given, $except);

        self::assertSameState(
            $catalog->of($this->theirs->sql),
            $catalog->of($this->ours->sql),
            "Expected is Shopware's",
        );
    }
}
