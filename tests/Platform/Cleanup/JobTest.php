<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Cleanup;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Snapshot;
use Fujin\Shuttle\Tests\Support\Wait;
use Fujin\Shuttle\Tests\Support\WithFeeds;

/** The share, the preview, and jobs that take more than one go. */
final class JobTest extends JobTestCase
{
    use WithFeeds;

    private const OPTIONS = ['feed' => 'erp', 'cleanup' => 'deactivate'];

    public function test_more_than_a_fifth_fails_the_run_before_any_write_unless_it_is_forced(): void
    {
        $options = ['--feed=erp', '--cleanup=deactivate'];
        $this->import(self::catalog(10), ...$options);
        $short = [...self::catalog(7, ['stock' => 5]), ...self::listing('N1 N2 N3 N4 N5 N6')];

        $before = new Snapshot($this->sql);
        $refused = $this->tryImport($short, ...$options)->expectFailure('3 of 10 products of the feed "erp"', '20%');
        self::assertSame('LIMIT_EXCEEDED', $refused->get('errorCode'));
        self::assertSame([], preg_grep('/^fujin_(job|alert)/', $before->changedTables(), PREG_GREP_INVERT));

        self::assertCleanup(['deactivated' => 2], $this->import(self::catalog(8), ...$options));
        $this->tryImport(self::catalog(6), ...$options)->expectFailure('2 of 8');
        self::assertCleanup(['deactivated' => 7], $this->import(self::catalog(1), '--force', ...$options));
    }

    public function test_the_preview_names_the_products_and_says_that_deleting_is_final(): void
    {
        $this->feed('A BACK GOES OLD');
        $this->feed('A GOES');
        $file = $this->folder->write('feed.csv', "product_number\nA\nBACK\n");

        $before = new Snapshot($this->sql);
        $output = $this->console->output(
            'run',
            $file,
            '--feed=erp',
            '--cleanup=delete',
            '--delete-after=0',
            '--dry-run',
        );
        self::assertSame([], $before->changedTables());
        self::assertStringNotContainsString('other data', $output);
        foreach ([
            'product is deleted, which cannot be undone +1 +OLD',
            'product is missing, and deactivated +1 +GOES +1 +0',
            'product is back, and active again +1 +3 +BACK +0 +1',
            'Cleanup: 1 deactivated, 1 active again, 1 deleted',
            'a limit would stop the real run: 1 of 2 products',
        ] as $line) {
            self::assertMatchesRegularExpression("/{$line}/", $output);
        }
    }

    public function test_an_unchanged_file_writes_nothing_but_its_job(): void
    {
        $this->feed('A B OFF P P/V');
        $this->shop->editProduct('OFF', ['active' => 0]);
        $this->feed('A P/V');

        $before = new Snapshot($this->sql);
        self::assertSame(['unchanged' => 2], $this->feed('A P/V', '--cleanup=delete')->counts());
        self::assertSame([], preg_grep('/^fujin_job/', $before->changedTables(), PREG_GREP_INVERT));
    }

    public function test_a_profile_needs_a_feed_for_its_cleanup(): void
    {
        $answer = $this->api('ProfileApi::save', [
            'name' => 'ERP',
            'dataType' => 'product',
            'options' => ['cleanup' => 'delete'],
        ]);

        self::assertStringContainsString('options.feed', $answer['message']);
    }

    public function test_a_job_in_slices_is_judged_by_its_first_and_cleans_up_in_its_last(): void
    {
        $this->feed('A B LAST');
        $this->feed('A B');
        $file =
            "product_number,stock\nA,1\n"
            . implode('', array_map(static fn(int $it): string => "X{$it},1\n", range(1, end: 2100)))
            . "LAST,1\n";
        $profile = $this->profile($file, [...self::OPTIONS, 'mode' => 'update']);

        $this->work($refused = $this->press($profile), 600);
        self::assertHas(['status' => 'error', 'errorCode' => 'LIMIT_EXCEEDED', 'progress' => 0], $this->job($refused));
        self::assertSame(0, $this->product('A')->get('stock'));

        $this->work($job = $this->press($profile, ['confirmed' => ['maxMissing' => 1]]), 600);
        self::assertHas(['status' => 'running', 'processed' => 2000], $this->job($job));
        $this->assertInactive('LAST');

        $this->work($job, 600);
        self::assertHas(
            ['status' => 'finished', 'cleanup' => ['deactivated' => 1, 'reactivated' => 1, 'deleted' => 0]],
            $this->job($job),
        );
        $this->assertInactive('B');
    }

    public function test_a_stopped_job_cleans_up_only_when_it_is_resumed_and_spares_what_has_joined_since(): void
    {
        $this->feed('A BACK GOES');
        $this->feed('A GOES');
        $options = [...self::OPTIONS, ...self::ONE_BATCH_AT_A_TIME, 'batchSize' => 1, 'maxMissing' => 50];
        $job = $this->press($this->profile(self::listing('A BACK LAST'), $options));
        $gate = new Gate($this->database, 'LAST');
        $worker = $this->startWorker($job);
        $gate->awaitArrival();
        $this->api('JobApi::stop', $job);
        // A heartbeat reads the status after it has written, so the worker has acted on it by the next one.
        foreach ([1, 2, 3] as $_) {
            $beat = $this->sql->value('SELECT MAX(heartbeat_at) FROM fujin_job');
            Wait::until(
                'the next heartbeat',
                fn(): bool => $this->sql->value('SELECT MAX(heartbeat_at) FROM fujin_job') !== $beat,
            );
        }
        $gate->open();
        self::answer($worker);
        self::assertHas(['status' => 'stopped', 'processed' => 3], $this->job($job));
        $this->assertInactive('');

        $this->import(self::listing('NEWER'), '--feed=erp');
        (new Result($this->console->startCommand('resume', $job, '--json')))->expect(Result::CLEAN);
        self::assertHas(['cleanup' => ['deactivated' => 1, 'reactivated' => 1, 'deleted' => 0]], $this->job($job));
        $this->assertInactive('GOES');
    }

    public function test_a_cleanup_that_breaks_off_is_resumed_and_undone_as_a_whole(): void
    {
        $this->feed('A B C D');
        $this->sql->execute(
            "CREATE TRIGGER veto BEFORE UPDATE ON product FOR EACH ROW
            IF OLD.product_number = 'C' THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'not now'; END IF",
        );
        $job = $this
            ->tryImport(self::listing('A'), '--batch-size=1', ...self::CLEANUP)
            ->expectFailure('not now')
            ->get('job')['id'];
        $this->assertInactive('B');

        $this->sql->execute('DROP TRIGGER veto');
        $this->console->output('resume', $job);
        self::assertHas(['deactivated' => 3], $this->job($job)['cleanup']);
        $this->assertInactive('B C D');

        $this->console->output('undo', $job, '-n');
        $this->assertInactive('');
    }

    public function test_a_product_that_the_shop_refuses_to_delete_stays_and_the_others_go(): void
    {
        $this->feed('A B C D');
        $this->feed('A');
        $this->sql->execute(
            "CREATE TRIGGER veto BEFORE DELETE ON product FOR EACH ROW
            IF OLD.product_number = 'C' THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'it is in a bundle'; END IF",
        );

        $result = $this->feed('A', '--cleanup=delete', '--delete-after=0');
        self::assertCleanup(['deleted' => 2], $result);
        self::assertMatchesRegularExpression(
            '/^product "C" is not deleted: .*it is in a bundle/',
            $result->onlyWarning(),
        );
        self::assertSame(['A' => 1, 'C' => 0], $this->all('active'));
        self::assertSame(2, $this->sql->count('fujin_feed_product'));
        (new Result($this->console->startCommand('undo', $result->get('job')['id'], '-n', '--json')))->expectFailure(
            'only deleted',
        );
    }
}
