<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Cleanup;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Orders;
use Fujin\Shuttle\Tests\Support\WithFeeds;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** Two feeds send random files while the merchant switches products and customers order. The shop must follow the model. */
final class RandomNightsTest extends ImportTestCase
{
    use WithFeeds;

    private const NUMBERS = ['A', 'B', 'C', 'D', 'E', 'F', 'P', 'P1', 'P2', 'Q', 'Q1', 'R', 'R1'];

    /** @return list<array{int}> */
    public static function seeds(): array
    {
        $count = getenv('TEST_SEEDS');

        return array_map(static fn(int $seed): array => [$seed], range(1, $count === false ? 3 : (int) $count));
    }

    /** @dataProvider seeds */
    public function test_the_shop_follows_the_model(int $seed): void
    {
        [$dice, $model, $seen] = [new Randomizer(new Mt19937($seed)), new Model(), []];
        for ($night = 1; $night <= 20; $night++) {
            $feed = ['erp', 'erp', 'pim'][$dice->getInt(0, 2)];
            $cleanup = [null, 'deactivate', 'delete', 'delete'][$dice->getInt(0, 3)];
            $rows = [];
            foreach ($dice->pickArrayKeys(self::NUMBERS, $dice->getInt(1, $night === 1 ? 13 : 6)) as $index) {
                $rows[self::NUMBERS[$index]] = $dice->getInt(0, 7) > 0;
            }
            $options = [
                "--feed={$feed}",
                '--max-missing=100',
                '--delete-after=0',
                '--batch-size=' . $dice->getInt(1, 6),
            ];
            $result = $this->tryImport(
                self::file($rows),
                ...$options,
                ...$cleanup === null ? [] : ["--cleanup={$cleanup}"],
            );

            $counts = array_filter($model->run($feed, $rows, $cleanup));
            self::assertCleanup($counts, $result);
            ksort($model->active);
            self::assertSame($model->active, $this->all('active'), "night {$night}");
            $seen += $counts;
            $this->letTheDayPass($model, $dice);
        }
        self::assertGreaterThanOrEqual(
            $seed <= 3 ? 3 : 0,
            count($seen),
            'The usual seeds deactivate, reactivate and delete',
        );
    }

    /**
     * @param array<string, bool> $rows
     * @return list<array<string, int|string>>
     */
    private static function file(array $rows): array
    {
        $row = static fn(string $number): array => [
            ...self::listing(strlen($number) === 1 ? $number : "{$number[0]}/{$number}")[0],
            'stock' => $rows[$number] ? 1 : 'many',
        ];

        return array_map($row, array_keys($rows));
    }

    private function letTheDayPass(Model $model, Randomizer $dice): void
    {
        $number = $model->active === [] ? null : $dice->pickArrayKeys($model->active, 1)[0];
        $event = $dice->getInt(0, 5);
        if ($number !== null && $event < 2) {
            $this->shop->editProduct($number, ['active' => $model->active[$number] = $event]);
        }
        if ($number !== null && $event === 2) {
            (new Orders($this->sql))->place($number, 1);
            $model->ordered[$number] = true;
        }
    }
}
