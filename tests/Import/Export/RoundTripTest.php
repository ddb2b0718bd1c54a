<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Export;

use Fujin\Shuttle\Tests\Support\Awkward;
use Fujin\Shuttle\Tests\Support\AwkwardCatalog;
use Fujin\Shuttle\Tests\Support\DataTypes;
use Fujin\Shuttle\Tests\Support\FreshShop;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\NamedState;

/** An export holds the catalog exactly. */
final class RoundTripTest extends ImportTestCase
{
    /** It is full of ids, which differ from shop to shop. */
    private const WITHOUT_DERIVED_DATA = '--reindex=none';

    /** @return iterable<array{int}> */
    public static function seeds(): iterable
    {
        $count = getenv('TEST_SEEDS');
        foreach (range(1, $count === false ? 3 : (int) $count) as $seed) {
            yield "seed {$seed}" => [$seed];
        }
    }

    /** @dataProvider seeds */
    public function test_an_awkward_catalog_moves_into_an_empty_shop(int $seed): void
    {
        $catalog = new AwkwardCatalog(new Awkward($seed));
        foreach (DataTypes::ALL as $type) {
            $this->import($catalog->rows($type), "--type={$type}", self::WITHOUT_DERIVED_DATA);
        }
        $this->assertStored($catalog);
        $state = NamedState::of($this->sql);
        $exports = $this->exportAll('--batch-size=3');
        foreach ($exports as $type => $export) {
            $this->assertUnchangedBy($export, "--type={$type}");
        }

        FreshShop::database();
        self::assertSame(0, $this->sql->count('product'));
        foreach ($exports as $type => $export) {
            $this->import($export, "--type={$type}", self::WITHOUT_DERIVED_DATA);
        }

        $moved = NamedState::of($this->sql);
        self::assertSame($exports, $this->exportAll());
        self::assertSame([[], [], count($state)], [
            array_diff($state, $moved),
            array_diff($moved, $state),
            count($moved),
        ]);
    }

    private function assertStored(AwkwardCatalog $catalog): void
    {
        self::assertSame([], array_diff($catalog->numbers, array_keys($this->all('id'))));
        foreach ($catalog->names as $table => $names) {
            $stored = in_array($table, ['rule', 'tag'], strict: true) ? $table : "{$table}_translation";
            self::assertSame([], array_diff($names, $this->sql->column("SELECT name FROM {$stored}")), $table);
        }
    }

    /** @return array<string, string> by type */
    private function exportAll(string ...$options): array
    {
        $export = fn(string $type): string => $this->exportText("--type={$type}", '--locales=all', ...$options);

        return array_combine(DataTypes::ALL, array_map($export, DataTypes::ALL));
    }
}
