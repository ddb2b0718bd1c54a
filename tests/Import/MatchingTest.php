<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class MatchingTest extends ImportTestCase
{
    /** @return iterable<string, array{string}> */
    public static function indexedKeys(): iterable
    {
        yield 'ean' => ['ean'];
        yield 'custom field' => ['custom.erp'];
    }

    /** @dataProvider indexedKeys */
    public function test_a_key_finds_its_product_and_leaves_its_number(string $key): void
    {
        $keys = ['A' => '111', 'B' => '222', 'C' => '222', 'D' => ''];
        $this->import(array_map(static fn(string $it): array => self::newProduct($it, [
            $key => $keys[$it],
        ]), array_keys($keys)));
        $file =
            "{$key},product_number,name,price,stock\n111,THEIRS,,,1\n222,B,,,2\n333,NEW,New,1,3\n333,OTHER,,,4\n"
            . "444,D,Twin,1,5\n555,,Nameless,1,6\n,A,,,7\n";

        $result = $this->tryImport($file, "--match-by={$key}", '--batch-size=1')->expect(Result::BAD_ROWS);

        self::assertSame(['A' => 1, 'B' => 0, 'C' => 0, 'D' => 0, 'NEW' => 4], $this->all('stock'));
        self::assertSame([3, 6, 7, 8], array_keys($result->errors()));
        self::assertStringContainsString('"222" is ambiguous: 2 products have it', $result->errors()[3]);
        self::assertStringContainsString('"D" is taken by a product that does not have', $result->errors()[6]);
        self::assertStringContainsString('a new product needs product_number', $result->errors()[7]);
        self::assertStringContainsString('each row needs one', $result->errors()[8]);
    }

    public function test_inventory_goes_by_a_numeric_custom_field_and_writes_no_other(): void
    {
        $this->shop->addCustomField('erp', 'int');
        $this->create('A', ['custom.erp' => '4711']);

        $result = $this->import(
            "custom.ERP,custom.note,stock\n4711,x,9\n",
            '--type=inventory',
            '--match-by=custom.erp',
        );

        self::assertSame(['A' => 9], $this->all('stock'));
        self::assertSame(['erp' => 4711], $this->product('A')->customFields());
        self::assertStringContainsString('"custom.note" is ignored', $result->onlyWarning());
    }

    public function test_an_id_renumbers_its_product_or_becomes_that_of_a_new_one(): void
    {
        $this->import([self::newProduct('A'), self::newProduct('B')]);
        [$a, $b] = array_column($this->export('--columns=id'), 'id');
        $new = str_repeat('ab', times: 16);
        $file = "id,product_number,name,price,stock\n{$a},A2,,,1\n{$new},C,C,1,2\n,B,,,3\n";

        $this->import($file, '--match-by=id');
        $taken = $this->importWithoutWrites("id,product_number\n{$b},C\n", '--match-by=id');

        self::assertSame(['A2' => $a, 'B' => $b, 'C' => $new], $this->all('LOWER(HEX(id))'));
        self::assertSame(['A2' => 1, 'B' => 3, 'C' => 2], $this->all('stock'));
        self::assertStringContainsString('"C" is taken', $taken->errors()[2]);
        $this->assertUnchangedBy($file, '--match-by=id');
    }

    public function test_an_id_column_means_nothing_unless_it_is_the_key(): void
    {
        $id = str_repeat('ab', times: 16);

        $result = $this->create('A', ['id' => $id]);

        self::assertNotSame($id, bin2hex($this->product('A')->id));
        self::assertStringContainsString('"id" is ignored', $result->onlyWarning());
    }

    /** The keys are also numbers, of other products. */
    public function test_each_key_builds_the_same_families_from_shuffled_rows(): void
    {
        $dice = new Randomizer(new Mt19937(1));
        foreach (['id', 'ean', 'custom.erp'] as $round => $key) {
            $rows = [];
            $parents = [];
            foreach (range((100 * $round) + 1, (100 * $round) + 40) as $number) {
                $parent = ($number % 4) === 1 ? '' : (string) ($number - (($number - 1) % 4));
                $parents[$number] = $parent;
                $rows[] = self::newProduct((string) $number, [$key => $number + 1, 'parent_product_number' => $parent]);
            }
            $file = array_values($dice->shuffleArray($rows));

            $this->import($file, "--match-by={$key}", '--batch-size=3');

            $stored = $this->all(
                'COALESCE((SELECT p.product_number FROM product p WHERE p.id = product.parent_id), "")',
            );
            self::assertEquals($parents, array_intersect_key($stored, $parents));
            $this->assertUnchangedBy($file, "--match-by={$key}");
        }
    }
}
