<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Undo;

use Fujin\Shuttle\Tests\Support\Awkward;
use Fujin\Shuttle\Tests\Support\AwkwardCatalog;
use Fujin\Shuttle\Tests\Support\CatalogState;
use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Undoing;

final class PropertyTest extends ImportTestCase
{
    use Undoing;

    /** @return iterable<array{int}> */
    public static function seeds(): iterable
    {
        $count = getenv('TEST_SEEDS');
        foreach (range(1, $count === false ? 1 : (int) $count) as $seed) {
            yield "seed {$seed}" => [$seed];
        }
    }

    /**
     * The second round gives the same entities other random values, lists and orders.
     *
     * @dataProvider seeds
     */
    public function test_undo_gives_back_the_catalog_before_each_import(int $seed): void
    {
        $any = new Awkward($seed);
        $catalog = new AwkwardCatalog($any);
        $this->console->output('reindex');
        $history = [];
        $parents = null;
        foreach ([...DataTypes::ALL, ...DataTypes::ALL] as $round => $type) {
            $rows = $catalog->rows($type);
            $rows = $round >= count(DataTypes::ALL) && $type === 'category' ? array_reverse($rows) : $rows;
            if ($type === 'product_variants') {
                // A variant cannot move to another parent.
                $parents ??= array_column($rows, 'parent_product_number');
                $rows = array_map(
                    static fn(array $row, string $parent): array => [...$row, 'parent_product_number' => $parent],
                    $rows,
                    $parents,
                );
            }
            $before = CatalogState::of($this->sql);
            $job = $this->track($rows, "--type={$type}", '--batch-size=' . $any->oneOf([2, 7, 500]));
            self::assertNotSame($before, CatalogState::of($this->sql));
            $history[] = [$job, $before, "import {$round}, of {$type}"];
        }
        foreach (array_reverse($history) as [$job, $before, $name]) {
            $this->undo($job);
            $this->assertState($before, $name);
        }
        self::assertSame(0, $this->sql->count('fujin_undo'));
    }
}
