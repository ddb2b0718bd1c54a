<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Orders;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\WithFeeds;

/** The main cases, on each schema. `tests/Platform/Cleanup/` has the others. */
final class CleanupTest extends ImportTestCase
{
    use WithFeeds;

    /** @see https://github.com/pimcore/data-importer/issues/522 */
    public function test_only_the_product_that_the_file_lacks_is_deactivated_and_only_once(): void
    {
        $this->feed('A B C');
        $this->create('M');
        $file = "product_number,stock\nA,5\nB,many\n";

        $first = $this->tryImport($file, ...self::CLEANUP, ...['--max-missing=34'])->expect(Result::BAD_ROWS);
        self::assertCleanup(['deactivated' => 1], $first);
        self::assertNotNull($first->get('job'));
        $this->assertInactive('C');

        $written = $this->all('updated_at');
        self::assertCleanup([], $this->tryImport($file, ...self::CLEANUP)->expect(Result::BAD_ROWS));
        foreach (["product_number,stock\n", "product_number,stock\n,\n", '[]'] as $empty) {
            $this->tryImport($empty, ...self::DELETE, ...['--force', '--delete-after=0'])->expectFailure('no rows');
        }
        self::assertSame($written, $this->all('updated_at'));
        $this->assertInactive('C');
    }

    public function test_a_product_of_two_feeds_goes_when_both_lack_it_and_returns_with_either(): void
    {
        $this->feed('A S');
        $this->feed('B S', '--feed=pim');

        self::assertCleanup([], $this->feed('A'));
        $this->assertInactive('');

        self::assertCleanup(['deactivated' => 1], $this->feed('B', '--feed=pim'));
        self::assertCleanup([], $this->feed('A'));
        $this->assertInactive('S');

        self::assertCleanup(['reactivated' => 1], $this->feed('A S'));
        self::assertCleanup([], $this->feed('B', '--feed=pim'));
        $this->assertInactive('');
    }

    public function test_delete_takes_only_what_cleanup_deactivated_long_enough_ago_and_nobody_ordered(): void
    {
        $this->feed('A OLD SOLD OFF P P/V Q Q/W YOUNG');
        $this->shop->editProduct('OFF', ['active' => 0]);
        array_map(fn(string $number) => (new Orders($this->sql))->place($number, 1, 'cancelled'), ['SOLD', 'W']);
        self::assertCleanup(['deactivated' => 6], $this->feed('A YOUNG', '--cleanup=delete', '--delete-after=0'));
        $this->letDaysPass(29);
        self::assertCleanup(['deactivated' => 1], $this->feed('A', '--cleanup=delete'));
        $this->letDaysPass(1);
        self::assertCleanup([], $this->feed('A'));

        $preview = $this->importWithoutWrites(self::listing('A'), ...self::DELETE, ...['--dry-run']);
        self::assertCleanup(['deleted' => 3], $preview);
        self::assertCleanup(['deleted' => 3], $this->feed('A', '--cleanup=delete'));
        self::assertSame(['A', 'OFF', 'Q', 'SOLD', 'W', 'YOUNG'], array_keys($this->all('active')));
        self::assertSame(6, $this->sql->count('fujin_feed_product'));
    }
}
