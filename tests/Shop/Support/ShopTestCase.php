<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Result;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

/** Every name that a test makes carries `$this->mark`, and is removed by it. */
abstract class ShopTestCase extends TestCase
{
    public const SYSTEM_LANGUAGE = '2fbb5fe2e29a4d70aa5854ce7ce3e20b';
    public const DEFAULT_CURRENCY = 'b7d2554b0ce847cd82f3ac9bd1c0dfca';

    protected RealShop $shop;

    protected Storefront $storefront;

    protected Folder $folder;

    protected string $mark;

    protected ?MarkedEntities $made = null;

    /** @var list<Process> */
    protected array $runs = [];

    protected function setUp(): void
    {
        $this->shop = RealShop::get();
        $this->storefront = new Storefront($this->shop);
        $this->folder = new Folder();
        $this->made = new MarkedEntities($this->shop);
        $this->mark = $this->made->mark;
    }

    protected function tearDown(): void
    {
        // A run that outlived a failed test would write after the clean-up.
        array_map(static fn(Process $run): ?int => $run->stop(timeout: 0), $this->runs);
        $this->made?->remove();
    }

    /**
     * @param array<string, int|string> $cells
     * @return array<string, int|string> a row that changes only these cells
     */
    protected function change(string $key, array $cells): array
    {
        return ['product_number' => $this->number($key), ...$cells];
    }

    /**
     * @param array<string, int|string> $cells
     * @return array<string, int|string> the row of a product that customers can see
     */
    protected function product(string $key, array $cells = []): array
    {
        return $this->change($key, [
            'name' => "Kettle {$key} {$this->mark}",
            'price' => '10',
            'tax_rate' => '19',
            'stock' => 5,
            'visibility' => $this->storefront->name,
            'categories' => "Kitchen {$this->mark}",
            ...$cells,
        ]);
    }

    protected function number(string $key): string
    {
        return "{$this->mark}-{$key}";
    }

    protected function productId(string $key): string
    {
        return $this->made->id('product', $this->number($key));
    }

    protected function categoryId(string $name): string
    {
        return $this->made->id('category', "{$name} {$this->mark}");
    }

    /** @param list<array<string, int|string>> $rows */
    protected function start(array $rows, string ...$options): Process
    {
        $file = $this->folder->write('feed.csv', Csv::write($rows));
        $parent = "--parent-category={$this->storefront->rootCategory}";

        return $this->runs[] = $this->shop->start('fujin:shuttle:run', $file, '--json', $parent, ...$options);
    }

    /** @param list<array<string, int|string>> $rows */
    protected function import(array $rows, string ...$options): Result
    {
        $errorFile = "--error-file={$this->folder->path('errors.csv')}";

        return (new Result($this->start($rows, $errorFile, ...$options)))->expect(Result::CLEAN);
    }

    /** Loads a page and proves that the cache now serves it, by renaming things behind Shopware's back. */
    protected function cached(string $path): string
    {
        $html = $this->storefront->page($path);
        $rename = function (string $from, string $to): void {
            foreach (['product_translation', 'category_translation'] as $table) {
                $this->shop->sql->execute(
                    "UPDATE {$table} SET name = REPLACE(name, ?, ?) WHERE name LIKE ?",
                    $from,
                    $to,
                    "%{$from}%",
                );
            }
        };
        $rename($this->mark, "{$this->mark} renamed");
        $again = $this->storefront->page($path);
        $rename("{$this->mark} renamed", $this->mark);
        self::assertStringContainsString($this->mark, $again);
        self::assertStringNotContainsString("{$this->mark} renamed", $again, "{$path} is not cached");

        return $html;
    }

    protected function assertShopwareWouldIndexTheSame(): void
    {
        $lines = static fn(array $tables): array => array_map(static fn(array $row): string => var_export(
            $row,
            return: true,
        ), array_merge(...array_values($tables)));
        $ours = $lines(CatalogRows::of($this->shop, $this->made));
        $shopwares = $lines($this->afterShopwaresIndexers());

        // Only a few rows, since PHPUnit takes minutes to diff a large family.
        self::assertSame(
            array_slice(array_diff($shopwares, $ours), offset: 0, length: 3),
            array_slice(array_diff($ours, $shopwares), offset: 0, length: 3),
        );
        self::assertSameSize($shopwares, $ours);
    }

    /** @return array<string, list<array<array-key, mixed>>> */
    protected function afterShopwaresIndexers(): array
    {
        $this->shop->console('dal:refresh:index', '--only=category.indexer,product.indexer');

        return CatalogRows::of($this->shop, $this->made);
    }

    /** @return list<int|string|null> */
    protected function pendingKinds(): array
    {
        return $this->shop->sql->column('SELECT DISTINCT kind FROM fujin_pending_work ORDER BY kind');
    }

    protected function taxId(): string
    {
        return (string) $this->shop->sql->value('SELECT LOWER(HEX(id)) FROM tax WHERE tax_rate = 19');
    }

    protected static function newId(): string
    {
        return bin2hex(random_bytes(16));
    }
}
