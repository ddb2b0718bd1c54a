<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Symfony\Component\Process\Process;

final class FileFormatTest extends ImportTestCase
{
    private const FILE = "product_number,name,price\nA,Größe,12.5\n";

    /** @return iterable<string, array{string}> */
    public static function dialects(): iterable
    {
        yield 'semicolons' => [strtr(self::FILE, [',' => ';'])];
        yield 'tabs' => [strtr(self::FILE, [',' => "\t"])];
        yield 'bars' => [strtr(self::FILE, [',' => '|'])];
        yield 'Windows line ends' => [strtr(self::FILE, ["\n" => "\r\n"])];
        yield 'no last line end' => [trim(self::FILE)];
        yield 'UTF-8 with a BOM' => ["\u{FEFF}" . self::FILE];
        yield 'UTF-16LE' => [mb_convert_encoding("\u{FEFF}" . self::FILE, to_encoding: 'UTF-16LE')];
        yield 'UTF-16BE' => [mb_convert_encoding("\u{FEFF}" . self::FILE, to_encoding: 'UTF-16BE')];
        yield 'title rows' => ["Price list 2030\n\nAll prices gross,,\n" . self::FILE];
        yield 'blank rows' => ["product_number,name,price\n\n,,\nA,Größe,12.5\n,,\n\n"];
        yield 'headers in another case' => ["Product_Number, NAME ,Price\nA,Größe,12.5\n"];
        yield 'everything quoted' => ["\"product_number\";\"name\";\"price\"\n\"A\";\"Größe\";\"12,50\"\n"];
    }

    /** @dataProvider dialects */
    public function test_the_dialect_is_detected(string $file): void
    {
        self::assertSame(['created' => 1], $this->import($file)->counts());
        self::assertSame('Größe', $this->product('A')->text('name'));
        self::assertSame(['EUR' => 12.5], $this->product('A')->prices()->gross());
    }

    /** @see https://github.com/shopware/shopware/issues/12437 */
    public function test_windows_1252_is_refused_until_it_is_named(): void
    {
        $file = mb_convert_encoding("product_number;name;price\nA;Größe €;1.234,50\n", to_encoding: 'Windows-1252');
        $this->importWithoutWrites($file)->expectFailure('--encoding');

        $this->import($file, '--encoding=windows-1252');
        self::assertSame('Größe €', $this->product('A')->text('name'));
        self::assertSame(['EUR' => 1_234.5], $this->product('A')->prices()->gross());
    }

    public function test_each_column_settles_its_own_decimal_mark(): void
    {
        $this->import("product_number;name;price;width\nA;Oak;1.234;1.234\nB;Ash;9,50;9.5\n");

        self::assertSame(['EUR' => 1_234.0], $this->product('A')->prices()->gross());
        self::assertSame(['A' => '1.234', 'B' => '9.500'], $this->all('width'));
    }

    /**
     * @testWith [",", 1.234]
     *           [".", 1234.0]
     */
    public function test_an_ambiguous_number_needs_the_decimal_mark(string $mark, float $price): void
    {
        $row = self::newProduct('A', ['price' => '1,234']);
        $this->assertRowRefused($row, 'row 2, price: "1,234"', '--decimal-mark');

        $this->import([$row], "--decimal-mark={$mark}");
        self::assertSame(['EUR' => $price], $this->product('A')->prices()->gross());
    }

    public function test_spaces_around_an_identifier_and_decomposed_accents_make_no_difference(): void
    {
        $this->create('A', ['ean' => '007', 'manufacturer' => 'Rösterei', 'categories' => 'Größe']);

        $this->assertUnchangedBy(
            "product_number, ean, manufacturer, categories\nA, 007, Ro\u{308}sterei, Gro\u{308}ße\n",
        );
    }

    public function test_empty_rows_are_counted_apart(): void
    {
        $result = $this->import(self::FILE . ",,\nB,Ash,5\n");

        self::assertSame([2, 1], [$result->get('total'), $result->get('empty')]);
    }

    public function test_a_header_alone_is_a_clean_run(): void
    {
        self::assertSame([], $this->importWithoutWrites("product_number,stock\n")->expect(Result::CLEAN)->counts());
    }

    public function test_unknown_columns_give_one_warning_with_the_nearest_known_ones(): void
    {
        $warning = $this->create('A', ['stok' => '1', 'wieght' => '2'])->onlyWarning();

        foreach (['stok', 'stock', 'wieght', 'weight'] as $name) {
            self::assertStringContainsString($name, $warning);
        }
    }

    /** @return iterable<string, array{string, string}> */
    public static function unreadableFiles(): iterable
    {
        yield 'empty' => ['', 'empty'];
        yield 'cut off inside quotes' => [self::FILE . 'B,Ash,"1', 'row 3'];
        yield 'cut off in the last row' => [self::FILE . 'B,As', 'row 3'];
        yield 'bytes that are not UTF-8 after good rows' => [self::FILE . "B,\xC3(,1\n", '--encoding'];
        yield 'without the key' => ["name,price\nOak,10\n", 'product_number'];
        yield 'a column twice' => ["product_number,name,price,price\nA,Oak,1,2\n", 'price'];
    }

    /** @dataProvider unreadableFiles */
    public function test_an_unreadable_file_gives_one_error_and_no_write(string $file, string $cause): void
    {
        $this->importWithoutWrites($file, '--batch-size=1')->expectFailure($cause);
    }

    public function test_a_missing_file_is_named(): void
    {
        $this->console->run($this->folder->path('absent.csv'))->expectFailure('absent.csv');
    }

    public function test_a_pipe_is_read_like_a_file(): void
    {
        $pipe = $this->folder->path('pipe');
        posix_mkfifo($pipe, permissions: 0o600);
        $writer = new Process(['tee', $pipe], input: self::FILE);
        $writer->start();
        $import = $this->console->start($pipe, '--json');
        $writer->wait();

        self::assertSame(['created' => 1], (new Result($import))->counts());
    }
}
