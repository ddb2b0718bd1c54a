<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Cleanup;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Undoing;
use Fujin\Shuttle\Tests\Support\WithFeeds;

/** Products that go and come back: with their row, by hand, and by an undo. */
final class ReturnTest extends ImportTestCase
{
    use Undoing;
    use WithFeeds;

    public function test_a_product_returns_with_a_row_that_is_accepted_and_whose_own_flag_wins(): void
    {
        $this->feed('A BLANK BROKEN OFF ON');
        $this->feed('A');
        $this->letDaysPass(100);
        $file = "product_number,active,stock\nBLANK,,0\nBROKEN,1,many\nOFF,0,0\nON,1,0\nA,,0\n";

        $preview = $this->importWithoutWrites($file, ...self::DELETE, ...['--dry-run']);
        $result = $this->tryImport($file, ...self::DELETE)->expect(Result::BAD_ROWS);
        self::assertCleanup(['reactivated' => 2], $result);
        self::assertSame([$preview->counts(), $preview->get('cleanup')], [$result->counts(), $result->get('cleanup')]);
        $this->assertInactive('BROKEN OFF');

        $this->import(self::listing('BROKEN OFF'), '--feed=other', '--mode=create');
        $this->assertInactive('OFF');
    }

    public function test_what_the_merchant_has_switched_stays_so(): void
    {
        $this->feed('A OFF ON');
        $this->shop->editProduct('OFF', ['active' => 0]);
        $this->feed('A');
        $this->shop->editProduct('ON', ['active' => 1]);
        self::assertCleanup([], $this->feed('A'));
        self::assertCleanup([], $this->feed('A'));
        $this->assertInactive('OFF');

        $this->shop->editProduct('ON', ['active' => 0]);
        self::assertCleanup([], $this->feed('A', '--cleanup=delete', '--delete-after=0'));
        self::assertSame(['unchanged' => 3], $this->feed('A OFF ON')->counts());
        $this->assertInactive('OFF ON');

        $this->shop->editProduct('ON', ['active' => 1]);
        self::assertCleanup(['deactivated' => 1], $this->feed('A'));
    }

    public function test_a_row_without_a_feed_brings_nothing_back_and_can_switch_a_product_off_for_good(): void
    {
        $this->feed('A BLANK RECALLED');
        $this->feed('A');
        $result = $this->import("product_number,active\nBLANK,\nRECALLED,0\n");
        self::assertSame(['updated' => 1, 'unchanged' => 1], $result->counts());
        $this->assertInactive('BLANK RECALLED');

        $this->feed('A BLANK RECALLED');
        $this->assertInactive('RECALLED');
    }

    public function test_after_an_undo_a_feed_lists_again_what_the_job_dropped(): void
    {
        $this->feed('A S');
        $this->undo($this->feed('A')->get('job')['id']);
        $this->feed('B S', '--feed=pim');

        self::assertCleanup([], $this->feed('B', '--feed=pim'));
    }

    public function test_a_variant_inherits_again_when_it_returns(): void
    {
        $this->feed('P P/HEIR P/OWN P/STAYS');
        $this->shop->editProduct('OWN', ['active' => 1]);
        $before = $this->all('active');
        self::assertNull($before['HEIR']);

        $this->feed('P P/STAYS');
        $this->assertInactive('HEIR OWN');
        $this->feed('P P/HEIR P/OWN P/STAYS');
        self::assertSame($before, $this->all('active'));
    }

    public function test_a_parent_stays_while_a_variant_is_listed_and_returns_with_one(): void
    {
        $this->feed('A P P/V P/W');
        $this->feed('A P/NEW');
        $this->assertInactive('V W');
        $this->import("product_number\nA\nNEW\n", ...self::CLEANUP);
        $this->import("product_number\nNEW\n", '--feed=sizes', '--cleanup=deactivate');
        $this->feed('A');
        $this->assertInactive('V W');

        $this->feed('A', '--feed=sizes');
        $this->feed('A');
        $this->assertInactive('NEW P V W');

        $result = $this->import("product_number,stock\nV,1\n", '--feed=erp', '--type=inventory');
        self::assertCleanup(['reactivated' => 2], $result);
        $this->assertInactive('NEW W');
    }

    public function test_a_parent_that_is_only_named_does_not_belong_to_the_feed(): void
    {
        $this->create('P');
        $this->shop->configure('FujinShuttle.config.autoCreateVariantParents', true);
        $rows = self::listing('A P/V STUB/W');
        $rows[2] += ['price' => '5'];
        $this->import($rows, ...self::CLEANUP);
        $this->shop->editProduct('STUB', ['active' => 1]);
        $this->feed('A');

        $this->assertInactive('V W');
    }

    public function test_a_parent_is_not_deleted_with_a_variant_that_no_feed_has_listed(): void
    {
        $this->feed('A P P/V');
        $this->shop->addVariant('MINE', 'P');
        $this->feed('A');
        $this->feed('A', '--cleanup=delete', '--delete-after=0');

        self::assertSame(['A', 'MINE', 'P'], array_keys($this->all('active')));
    }

    public function test_an_undo_takes_a_deactivation_and_a_return_back(): void
    {
        $this->feed('A B P P/V');
        $active = $this->all('active');

        self::assertSame(['updated' => 3], $this->undo($this->feed('A')->get('job')['id'])->counts());
        self::assertSame([$active, 0], [$this->all('active'), $this->sql->count('fujin_deactivation')]);
        self::assertCleanup(['deactivated' => 3], $this->feed('A'));

        $this->letDaysPass(30);
        $this->undo($this->feed('A B P P/V')->get('job')['id']);
        $this->assertInactive('B P V');
        self::assertCleanup(['reactivated' => 2, 'deleted' => 1], $this->feed('A P P/V', '--cleanup=delete'));
        self::assertSame(['A' => 1, 'P' => 1, 'V' => null], $this->all('active'));
    }

    public function test_an_undo_gives_up_what_only_the_wrong_file_has_listed(): void
    {
        $this->feed('A');
        $this->create('M');
        $this->undo($this->feed('A M NEW')->get('job')['id']);

        self::assertCleanup([], $this->feed('A'));
        self::assertSame(['A' => 1, 'M' => 1], $this->all('active'));
    }
}
