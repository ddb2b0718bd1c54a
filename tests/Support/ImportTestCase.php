<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

/**
 * Each test gets a fresh shop. A file is given as its content, or as rows of cells by header.
 *
 * @phpstan-type Row = array<string, int|string>
 * @phpstan-type File = string|list<Row>
 */
abstract class ImportTestCase extends TestCase
{
    /** The data type of the files, unless an option names another. */
    protected const TYPE = 'product';

    protected Database $database;
    protected Sql $sql;
    protected Shop $shop;
    protected Folder $folder;
    protected Console $console;

    protected function setUp(): void
    {
        $this->database = FreshShop::database();
        $this->sql = $this->database->sql;
        $this->shop = new Shop($this->sql);
        $this->folder = new Folder();
        $this->console = new Console(['DATABASE_URL' => $this->database->url()]);
    }

    /**
     * @param Row $cells
     * @return Row
     */
    protected static function newProduct(string $number, array $cells = []): array
    {
        return array_replace([
            'product_number' => $number,
            'name' => "Product {$number}",
            'price' => '10',
            'tax_rate' => '19',
            'visibility' => 'Storefront',
        ], $cells);
    }

    /**
     * @param Row $cells
     * @return list<Row> new products, numbered from `P-0001`
     */
    protected static function catalog(int $size, array $cells = []): array
    {
        return array_map(
            static fn(int $number): array => self::newProduct(sprintf('P-%04d', $number), $cells),
            range(1, $size),
        );
    }

    /** @param File $file */
    protected function start(string|array $file, string ...$options): Process
    {
        $content = is_string($file) ? $file : Csv::write($file);
        $path = $this->folder->write(md5($content) . '.csv', $content);
        $defaults = ['--json', '--type=' . static::TYPE, '--error-file=' . $this->folder->path('errors.csv')];

        return $this->console->start($path, ...$defaults, ...$options);
    }

    /** @param File $file */
    protected function tryImport(string|array $file, string ...$options): Result
    {
        return new Result($this->start($file, ...$options));
    }

    /** @param File $file */
    protected function import(string|array $file, string ...$options): Result
    {
        return $this->tryImport($file, ...$options)->expect(Result::CLEAN);
    }

    /** @param Row $cells */
    protected function create(string $number, array $cells = []): Result
    {
        return $this->import([self::newProduct($number, $cells)], '--type=product');
    }

    /** @param Row $cells */
    protected function update(string $number, array $cells, string ...$options): Result
    {
        return $this->import([['product_number' => $number] + $cells], '--type=product', ...$options);
    }

    protected function exportText(string ...$options): string
    {
        return $this->console->output('export', '-', '--type=' . static::TYPE, ...$options);
    }

    /** @return list<array<string, string>> cells by header */
    protected function export(string ...$options): array
    {
        return Csv::read($this->exportText(...$options));
    }

    protected function product(string $number): StoredProduct
    {
        return new StoredProduct($this->sql, $number);
    }

    /** @return array<int|string, int|string|null> one column of all products, by number */
    protected function all(string $column): array
    {
        return $this->sql->pairs("SELECT product_number, {$column} FROM product ORDER BY product_number");
    }

    /** @param File $file */
    protected function importWithoutWrites(string|array $file, string ...$options): Result
    {
        $before = new Snapshot($this->sql);
        $result = $this->tryImport($file, ...$options);
        self::assertSame([], $before->changedTables(), "Tables were written:\n{$result->output}");

        return $result;
    }

    /** @param File $file */
    protected function assertUnchangedBy(string|array $file, string ...$options): void
    {
        $result = $this->importWithoutWrites($file, ...$options)->expect(Result::CLEAN);

        self::assertSame(['unchanged'], array_keys($result->counts()));
    }

    /**
     * @param Row $row
     * @param non-empty-string $start of the message, which must also contain the fragments
     */
    protected function assertRowRefused(array $row, string $start, string ...$fragments): void
    {
        $message = $this->importWithoutWrites([$row])->expect(Result::BAD_ROWS)->errors()[2];

        self::assertStringStartsWith($start, $message);
        foreach ($fragments as $fragment) {
            self::assertStringContainsString($fragment, $message);
        }
    }
}
