<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Cleanup;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\WithFeeds;

/** Which products a file counts as having. */
final class OwnershipTest extends ImportTestCase
{
    use WithFeeds;

    public function test_a_feed_owns_what_it_has_listed_whoever_created_it_and_however_the_row_ended(): void
    {
        $this->import(self::listing('A B C M'));
        $this->tryImport("product_number,stock\nA,0\n b ,many\nUNKNOWN,1\n", '--feed=ERP', '--type=inventory');
        self::assertSame(['skipped' => 1], $this->import(self::listing('C'), '--feed=erp', '--mode=create')->counts());
        $this->create('UNKNOWN');

        $this->feed('NEW');
        $this->assertInactive('A B C');
    }

    public function test_a_file_without_cleanup_only_adds_to_its_feed(): void
    {
        $this->feed('A S');
        $this->import(self::listing('B S'), '--feed=stock');
        $this->importWithoutWrites(self::listing('B'), '--feed=stock')->expect(Result::CLEAN);

        $this->feed('A');
        $this->assertInactive('');
        self::assertSame("erp: 1 listed, 1 missing, 0 of them deactivated by it\n", $this->console->output(
            'feeds',
            '--forget=stock',
        ));
        $this->feed('A');
        $this->assertInactive('S');
    }

    /** @return iterable<list<string>> */
    public static function unreadableKeys(): iterable
    {
        yield 'blank' => ["product_number,stock,ean\nA,1,\n,1,\n"];
        yield 'rounded by a spreadsheet' => ["product_number,stock,ean\nA,1,\n4.00638E+12,1,\n"];
        yield 'behind a cell that has slipped' => ["stock,product_number,ean\n1,A,\n1,000,B,7\n"];
        yield 'in a row that has lost its line end' => ["product_number,stock,ean\nA,1,\nB,1,7C,1,8\n"];
        yield 'a list' => ['[{"product_number": "A"}, {"product_number": ["B", "C"]}]'];
    }

    /** @dataProvider unreadableKeys */
    public function test_an_unreadable_key_holds_the_cleanup_back(string $file): void
    {
        $this->feed('A B C');
        $result = $this->tryImport($file, ...self::CLEANUP, ...['--force'])->expect(Result::BAD_ROWS);

        self::assertMatchesRegularExpression(
            '/^nothing is cleaned up, as the key of row \d cannot/',
            $result->onlyWarning(),
        );
        $this->assertInactive('');
    }

    public function test_a_misshapen_row_that_starts_with_its_key_spares_only_its_product(): void
    {
        $this->feed('A B C');
        $this->tryImport("product_number,stock,ean\nB,1,000,7\nA,1,\n", ...self::CLEANUP)->expect(Result::BAD_ROWS);

        $this->assertInactive('C');
    }

    public function test_a_row_that_the_mapping_passes_over_spares_its_product_and_takes_none_over(): void
    {
        $this->feed('X-A X-B X-C X-D');
        $this->create('X-M');
        $mapping =
            '--mapping='
            . $this->folder->write('mapping.json', json_encode([
                'filter' => 'Brand == "ours"',
                'columns' => [
                    'product_number' => ['expression' => '"X-" ~ Code'],
                    'stock' => ['expression' => 'Boxes * 6'],
                ],
            ], JSON_THROW_ON_ERROR));

        $file = "Code,Brand,Boxes\nA,ours,1\nB,other,1\nC,ours,many\nM,other,1\n";
        $result = $this->tryImport($file, $mapping, ...self::CLEANUP)->expect(Result::BAD_ROWS);
        self::assertSame(['updated' => 1, 'skipped' => 2, 'failed' => 1], $result->counts());
        $this->assertInactive('X-D');

        $this->import("Code,Brand,Boxes\nA,ours,1\nD,other,1\n", $mapping, ...self::CLEANUP);
        $this->assertInactive('X-B X-C X-D');
    }

    /** @return iterable<list<string>> */
    public static function keys(): iterable
    {
        yield ['ean'];
        yield ['id'];
        yield ['custom.code'];
    }

    /** @dataProvider keys */
    public function test_under_another_key_a_renumbered_product_stays_in_its_feed(string $key): void
    {
        $rows = array_map(static fn(string $it): array => self::newProduct($it, [
            $key => "key-{$it}",
        ]), ['A', 'B', 'C']);
        $this->shop->addCustomField('code', 'text');
        $this->import($rows, "--match-by={$key}", ...self::CLEANUP);
        $this->shop->editProduct('B', ['product_number' => 'MY-B']);
        $this->shop->editProduct('C', ['product_number' => 'MY-C']);

        $this->import("{$key},stock\nkey-A,1\nkey-B,1\n", "--match-by={$key}", ...self::CLEANUP);
        $this->assertInactive('MY-C');
    }

    public function test_a_row_that_fits_several_products_or_has_lost_its_product_spares_them(): void
    {
        $rows = array_map(static fn(string $it): array => self::newProduct($it, ['ean' => "0{$it}"]), [
            '1',
            '2',
            '3',
            '4',
        ]);
        $this->import($rows, '--match-by=ean', ...self::CLEANUP);
        $this->shop->editProduct('2', ['ean' => '01']);

        $this->tryImport(
            "ean,product_number\n01,\n3,3\n",
            '--match-by=ean',
            ...self::CLEANUP,
        )->expect(Result::BAD_ROWS);
        $this->assertInactive('4');
    }

    public function test_a_number_that_the_merchant_has_given_is_no_key_of_the_feed(): void
    {
        $this->feed('A B C');
        $this->shop->editProduct('B', ['product_number' => 'MY-B']);
        $this->shop->editProduct('C', ['product_number' => 'C2']);
        $this->feed('A C2');
        $this->assertInactive('');

        $this->feed('A');
        $this->assertInactive('C2');
    }

    public function test_the_variants_that_a_file_of_shopware_implies_are_listed(): void
    {
        $file = static fn(string $sizes): string => "id;product_number;stock;variants\n;P;1;size: {$sizes}\n";
        $this->create('P');
        $this->import($file('S, M'), '--origin=shopware', ...self::CLEANUP);

        $this->import($file('S'), '--origin=shopware', ...self::CLEANUP);
        $this->assertInactive('P.1');
    }

    /** @return iterable<list<string>> */
    public static function otherTypes(): iterable
    {
        yield ['category', "category_path\nSale\n"];
        yield ['product_extra', "product_number\nA\n"];
    }

    /** @dataProvider otherTypes */
    public function test_a_type_whose_rows_are_no_products_takes_no_feed(string $type, string $file): void
    {
        $this->importWithoutWrites($file, "--type={$type}", '--feed=erp')->expectFailure(
            '--feed does not apply',
            $type,
        );
    }

    /** @return iterable<list<string>> */
    public static function wrongOptions(): iterable
    {
        yield ['--cleanup=deactivate', 'needs --feed'];
        yield ['--cleanup=purge', 'deactivate, delete'];
        yield ['--feed=Müller', 'letters from a to z'];
        yield ['--max-missing=101', 'from 0 to 100'];
        yield ['--delete-after=-1', 'from 0 to 3650'];
    }

    /** @dataProvider wrongOptions */
    public function test_a_wrong_option_is_refused(string $option, string $reason): void
    {
        $this->importWithoutWrites(self::listing('A'), $option)->expectFailure($reason);
    }
}
