<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;

/** A worker with a time limit, as Shopware's admin worker is. */
final class SliceTest extends JobTestCase
{
    /** Longer than any test, so that only the rows end a slice. */
    private const AMPLE_SECONDS = 600;

    public function test_slices_add_up_to_what_one_run_gives(): void
    {
        $rows = self::catalog(2300, ['stock' => 1, 'colour' => 'red', 'parent_product_number' => '']);
        $rows[10]['stock'] = 'abc';
        $rows[2290]['stock'] = 'def';
        // A variant before the first cut, and its parent behind it.
        $rows[20] = ['product_number' => 'V', 'parent_product_number' => 'P-2295', 'variant_options' => 'Size:M'];
        $lines = explode("\n", Csv::write($rows));
        array_splice($lines, offset: 100, length: 0, replacement: [',,,']);
        $profile = $this->profile(implode("\n", $lines));
        $this->work($whole = $this->press($profile, ['dryRun' => true]));
        $this->takeQueue();

        $job = $this->press($profile);
        self::assertGreaterThan(1, $this->drain(self::AMPLE_SECONDS));
        [$sliced, $expected] = [$this->job($job), $this->job($whole)];

        self::assertHas(
            ['status' => 'finished', 'total' => 2300, 'processed' => 2300, 'stats' => $expected['stats']],
            $sliced,
        );
        self::assertHas(['created' => 2298, 'errors' => 2, 'empty' => 1], $sliced['stats']);
        self::assertEqualsCanonicalizing(
            preg_grep('/^would create/', array_column($expected['log'], 'message'), PREG_GREP_INVERT),
            array_column($sliced['log'], 'message'),
        );
        $failed = Csv::read(Project::read($this->api('JobApi::errorFile', $job)['file']));
        self::assertSame(['P-0011', 'P-2291'], array_column($failed, 'product_number'));
        self::assertSame(2298, $this->sql->count('product'));
    }

    public function test_between_slices_a_job_waits_unreaped_and_any_worker_goes_on(): void
    {
        $job = $this->afterTheFirstSlice();
        $this->age(3600);
        self::assertHas(['status' => 'running', 'processed' => 2000, 'waitsForWorker' => true], $this->job($job));

        $this->work($job);
        self::assertHas(['status' => 'finished', 'processed' => 2100], $this->job($job));
        self::assertHas(['errors' => 2100], $this->job($job)['stats']);
        self::assertSame(1000, $this->api('JobApi::log', $job, [])['levels']['ERROR']);
    }

    public function test_a_stop_between_slices_ends_the_job(): void
    {
        $job = $this->afterTheFirstSlice();
        $this->api('JobApi::stop', $job);
        $this->work($job, self::AMPLE_SECONDS);

        self::assertHas(['status' => 'stopped', 'processed' => 2000], $this->job($job));
    }

    public function test_a_file_that_changes_between_slices_fails_the_job(): void
    {
        $job = $this->afterTheFirstSlice();
        file_put_contents("{$this->storage}/feed.csv", data: "P-9999,1\n", flags: FILE_APPEND);
        $this->work($job, self::AMPLE_SECONDS);

        self::assertHas(['status' => 'error', 'processed' => 2000], $this->job($job));
        self::assertStringContainsString('changed while the job was under way', $this->job($job)['error']);
    }

    public function test_a_hand_over_that_outlasts_the_limit_goes_on_in_further_slices(): void
    {
        $job = $this->press($this->profile(self::catalog(30), self::ONE_BATCH_AT_A_TIME));
        $this->takeQueue();
        $this->work($job, seconds: 0);
        self::assertHas(
            ['status' => 'running', 'phase' => 'reindexing', 'processed' => 30, 'progress' => 99],
            $this->job($job),
        );

        $owed = $this->sql->count('fujin_pending_work');
        self::assertSame([true, $owed], [$owed > 1, $this->drain(seconds: 0)], 'each slice does one row at least');
        self::assertHas(['status' => 'finished', 'processed' => 30], $this->job($job));
        self::assertSame([30, 0], [$this->job($job)['stats']['created'], $this->sql->count('fujin_pending_work')]);
    }

    public function test_a_full_reindex_is_left_to_the_shops_queue(): void
    {
        $this->press($this->profile(self::catalog(3), ['reindex' => 'full']));

        self::assertSame(['full reindex'], $this->takeQueue());
    }

    /** Of rows that all fail, which is the quickest. */
    private function afterTheFirstSlice(): string
    {
        $rows = array_map(
            static fn(int $number): array => ['product_number' => "P-{$number}", 'stock' => 1],
            range(1, end: 2100),
        );
        $job = $this->press($this->profile($rows, fields: ['dataType' => 'inventory']));
        $this->work($job, self::AMPLE_SECONDS);
        self::assertSame([$job, $job], $this->takeQueue());

        return $job;
    }

    /** @return int the number of slices */
    private function drain(int $seconds): int
    {
        for ($slices = 0; ($messages = $this->takeQueue()) !== []; ++$slices) {
            self::assertLessThan(50, $slices);
            self::assertCount(1, $messages);
            $this->work($messages[0], $seconds);
        }

        return $slices;
    }
}
