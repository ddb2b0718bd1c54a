<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\Awkward;
use Fujin\Shuttle\Tests\Support\AwkwardCatalog;
use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;

/** A dry run says what the real run then does. */
final class DryRunTest extends ImportTestCase
{
    /** @return list<array{int}> */
    public static function seeds(): array
    {
        $count = getenv('TEST_SEEDS');

        return array_map(static fn(int $seed): array => [$seed], $count === false ? [7] : range(1, (int) $count));
    }

    /** @dataProvider seeds */
    public function test_each_type_counts_as_its_real_run_with_new_changed_repeated_and_bad_rows(int $seed): void
    {
        $any = new Awkward($seed);
        [$catalog, $strangers] = [new AwkwardCatalog($any), new AwkwardCatalog($any)];
        $seen = [];
        foreach (DataTypes::ALL as $type) {
            $first = $catalog->rows($type);
            $this->foretold($first, $any, "--type={$type}");
            $rows = $any->someOf([...$first, ...$catalog->rows($type), ...$strangers->rows($type), ...$first]);
            $seen += $this->foretold(self::spoiled($rows, $any), $any, "--type={$type}")->counts();
        }

        self::assertEqualsCanonicalizing(['created', 'updated', 'unchanged', 'failed'], array_keys($seen));
    }

    /** @dataProvider seeds */
    public function test_parents_and_variants_count_as_their_real_run_in_any_order_and_by_any_key(int $seed): void
    {
        $any = new Awkward($seed);
        $row = static fn(int $n): array => [
            ...self::newProduct("N{$n}", ['ean' => "400{$n}", 'price' => $any->oneOf([119, 107])]),
            'price_net' => 100,
            'tax_rate' => $n > 3 ? '' : $any->oneOf([19, 7]),
            'parent_product_number' => $n > 3 ? 'N' . (1 + ($n % 3)) : '',
            'variant_options' => $n > 3 ? "Size:{$any->upTo(4)}" : '',
        ];
        $this->foretold(array_map($row, range(1, end: 9)), $any, '--mode=create');
        foreach (['--match-by=ean', '--mode=update', '--mode=both'] as $option) {
            $columns = [
                ...$any->someOf($row(1)),
                'product_number' => '',
                'ean' => '',
                'tax_rate' => '',
                'price_net' => '',
            ];
            $pick = static fn(): array => array_intersect_key($row($any->upTo(12)), $columns);
            $this->foretold(array_map($pick, range(1, end: 20)), $any, $option);
        }
    }

    /** @dataProvider seeds */
    public function test_each_file_of_shopwares_counts_as_its_real_run(int $seed): void
    {
        $any = new Awkward($seed);
        $this->import([['name' => 'Trade', 'conditions' => '[]']], '--type=rules');
        $rule = (string) $this->sql->value("SELECT LOWER(HEX(id)) FROM rule WHERE name = 'Trade'");
        $id = static fn(string $kind): string => $kind . $any->upTo(5);
        $amounts = static fn(): array => ['price_net' => $any->upTo(2), 'price_gross' => 3];
        $kinds = [
            static fn(): array => [
                'id' => $id('c'),
                'parent_id' => $any->oneOf(['', '', $id('c')]),
                'visible' => $any->oneOf([0, 1]),
                'name' => $id('Name'),
            ],
            static fn(): array => [
                'id' => $id('o'),
                'name' => $id('Name'),
                'group_id' => 'g',
                'group_name' => $any->oneOf(['Size', 'Fit']),
            ],
            static fn(): array => [
                'id' => $number = $id('p'),
                'product_number' => $number,
                'name' => 'Cap',
                ...$amounts(),
                'tax_rate' => 19,
                'manufacturer_name' => $id('m'),
                'categories' => $id('c'),
                'propertyIds' => $id('o'),
            ],
            static fn(): array => [
                'id' => $id('t'),
                'product_id' => $any->oneOf(['p1', 'p2']),
                'rule_id' => $rule,
                ...$amounts(),
                'quantity_start' => $any->upTo(500),
            ],
            static fn(): array => [
                'id' => $id('x'),
                'name' => $id('Name'),
                'product_id' => 'p1',
                'type' => 'productList',
                'assigned_products' => $id('p'),
            ],
        ];
        foreach ($kinds as $row) {
            $written = fn(int $rows): int => $this->foretold(
                array_map($row, range(1, $rows)),
                $any,
                '--origin=shopware',
            )->get('success');
            self::assertGreaterThan(0, $written(12) + $written(6));
        }
    }

    /** @dataProvider seeds */
    public function test_old_and_new_values_are_those_of_the_exports_before_and_after(int $seed): void
    {
        $catalog = new AwkwardCatalog(new Awkward($seed));
        foreach (['rules', 'entities_metadata', 'product'] as $type) {
            $this->import($catalog->rows($type), "--type={$type}", '--reindex=none');
        }
        $columns = [
            'name',
            'description',
            'price',
            'stock',
            'active',
            'manufacturer',
            'tags',
            'categories',
            'properties',
            'advanced_prices',
            'visibility',
        ];
        $wanted = array_flip(['product_number', ...$columns]);
        $rows = array_map(static fn(array $row): array => array_intersect_key(
            $row,
            $wanted,
        ), $catalog->rows('product'));
        $export = fn(): array => $this->export('--columns=' . implode(',', $columns));

        $before = $export();
        $this->import($rows, '--dry-run', "--changes={$this->folder->path('changes.json')}");
        $this->import($rows, '--reindex=none');
        $expected = [];
        foreach ($export() as $position => $after) {
            foreach (array_intersect($columns, array_keys(array_merge(...$rows))) as $column) {
                $cells = [self::cell($before[$position][$column]), self::cell($after[$column])];
                $expected[] = $cells[0] === $cells[1]
                    ? null
                    : [self::cell($after['product_number']), $column, ...$cells];
            }
        }

        $updates = array_filter(
            $this->changes(),
            static fn(array $line): bool => $line['action'] === 'update' && $line['column'] !== '',
        );
        $told = array_map(static fn(array $it): array => array_map(self::cell(...), [
            $it['key'],
            $it['column'],
            $it['old'],
            $it['new'],
        ]), $updates);
        self::assertGreaterThan(20, count($told));
        self::assertEqualsCanonicalizing(
            array_map(json_encode(...), array_filter($expected)),
            array_map(json_encode(...), $told),
        );
    }

    /** @param list<array<string, int|string>> $rows */
    private function foretold(array $rows, Awkward $any, string $option): Result
    {
        $options = [$option, '--reindex=none', "--batch-size={$any->oneOf([1, 3, 500])}"];
        $dry = $this->importWithoutWrites(
            $rows,
            '--dry-run',
            "--changes={$this->folder->path('changes.json')}",
            ...$options,
        );
        $real = $this->tryImport($rows, ...$options);
        $told = static fn(Result $run): array => [
            $run->get('status'),
            $run->counts(),
            $run->get('references'),
            array_keys($run->errors()),
        ];

        self::assertSame($told($real), $told($dry), $option . $dry->output);
        self::assertCount($real->get('success'), array_unique(array_filter(array_column($this->changes(), 'row'))));

        return $real;
    }

    /** @return list<array<string, int|string|null>> */
    private function changes(): array
    {
        return Json::decode(Project::read($this->folder->path('changes.json')));
    }

    /**
     * @param array<array<string, int|string>> $rows
     * @return list<array<string, int|string>> in another order, and some with a cell that makes no sense
     */
    private static function spoiled(array $rows, Awkward $any): array
    {
        $spoil = static fn(array $row): array => (
            $any->upTo(7) === 1 ? [...$row, $any->oneOf(array_keys($row)) => '{1:'] : $row
        );
        $order = array_map(static fn(): int => $any->upTo(1000), $rows);
        asort($order);

        return array_map(static fn(int $position): array => $spoil($rows[$position]), array_keys($order));
    }

    /** An export guards a text that looks like a formula. */
    private static function cell(string $text): string
    {
        return ltrim($text, characters: "'");
    }
}
