<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

use Fujin\Shuttle\Tests\Shop\Support\RealShop;
use Fujin\Shuttle\Tests\Support\Derived\ComparesStates;
use Fujin\Shuttle\Tests\Support\Derived\DerivedState;
use Fujin\Shuttle\Tests\Support\Derived\Recording;
use Fujin\Shuttle\Tests\Support\Derived\World;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Result;
use PHPUnit\Framework\TestCase;

/**
 * Two copies of the shop take the same random steps. In one the engine derives, in the other only Shopware does.
 *
 * @phpstan-import-type Step from Recording
 */
final class DifferentialTest extends TestCase
{
    use ComparesStates;

    /** The seeds that tests/Import/Derived replays without a shop. */
    private const RECORDED = [1 => 'usual', 2 => 'unusual'];

    /** @var list<ShopCopy> */
    private static array $copies = [];

    public static function tearDownAfterClass(): void
    {
        self::$copies = [];
    }

    /** @return iterable<string, array{int}> */
    public static function seeds(): iterable
    {
        $given = getenv('DERIVED_SEEDS');
        foreach ($given === false ? [1, 2, 3] : explode(' ', $given) as $seed) {
            yield "seed {$seed}" => [(int) $seed];
        }
    }

    /** @dataProvider seeds */
    public function test_the_engine_derives_what_shopware_does(int $seed): void
    {
        self::$copies = self::$copies === []
            ? [new ShopCopy(RealShop::get()), new ShopCopy(RealShop::get())]
            : self::$copies;
        [$ours, $theirs] = self::$copies;
        $dice = new Dice($seed);
        $recording = new Recording($seed === 1 ? RandomSettings::usual() : RandomSettings::roll($dice));
        $steps = (new RandomSteps($dice, new RandomCells($dice, !array_key_exists($seed, self::RECORDED))))->all();
        $roots = array_map(static function (ShopCopy $copy) use ($recording): string {
            $copy->reset();

            return (new World($copy->sql, $recording->settings))->root;
        }, self::$copies);
        self::assertNative(new Result($ours->start('fujin:shuttle:reindex', '--json')));

        foreach ($steps as $n => $step) {
            self::assertNative(self::take($step, $ours, $roots[0], 'auto'));
            self::take($step, $theirs, $roots[1], 'none');
            $theirs->refreshIndex();

            $expected = DerivedState::of($theirs->sql);
            self::assertSameState($expected, DerivedState::of($ours->sql), "After step {$n}:\n{$step['content']}");
            $recording->add($step, $expected);
        }
        $state = DerivedState::of($ours->sql);
        $ours->refreshIndex();
        self::assertSameState(DerivedState::of($ours->sql), $state, 'dal:refresh:index changed this');

        if (getenv('DERIVED_RECORD') === '1' && array_key_exists($seed, self::RECORDED)) {
            $recording->write($theirs->sql, self::RECORDED[$seed]);
        }
    }

    /** @param Step $step */
    private static function take(array $step, ShopCopy $copy, string $root, string $reindex): ?Result
    {
        if ($step['type'] === 'sql') {
            array_map($copy->sql->execute(...), explode(';', $step['content']));

            return $reindex === 'none'
                ? null
                : new Result($copy->start('fujin:shuttle:reindex', '--json', '--batch-size=7'));
        }
        $folder = new Folder();
        $options = ["--type={$step['type']}", "--reindex={$reindex}", "--parent-category={$root}", '--batch-size=7'];
        $process = $copy->start(
            'fujin:shuttle:run',
            $folder->write('feed.csv', $step['content']),
            '--json',
            ...$options,
        );

        return (new Result($process))->expect(Result::CLEAN);
    }

    /** Or else the test would compare Shopware with itself. Only the twins' URLs are left to it. */
    private static function assertNative(?Result $result): void
    {
        $derived = $result?->expect(Result::CLEAN)->get('derived');

        self::assertSame([], $derived['fallbacks']);
        foreach ($derived['left'] as $part => ['count' => $count, 'reason' => $reason]) {
            self::assertSame([1, 'another product or category has the same URL'], [$count, $reason], $part);
        }
    }
}
