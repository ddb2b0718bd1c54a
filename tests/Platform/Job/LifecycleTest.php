<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Wait;

/** A job from the Run button to its end. */
final class LifecycleTest extends JobTestCase
{
    public function test_a_small_file_runs_inline_and_bad_rows_leave_the_job_finished(): void
    {
        $this->create('SAME');
        $profile = $this->profile([
            self::newProduct('A'),
            self::newProduct('B', ['stock' => 'abc']),
            self::newProduct('SAME'),
        ]);
        $answer = $this->api('RunApi::run', $profile, [], 'user');
        $job = $this->job($answer['jobId']);

        self::assertSame(['sync', []], [$answer['mode'], $this->takeQueue()]);
        self::assertHas(
            [
                'status' => 'finished',
                'total' => 3,
                'processed' => 3,
                'progress' => 100,
                'startedBy' => ['kind' => 'user', 'name' => 'user'],
                'hasErrorFile' => true,
            ],
            $job,
        );
        self::assertHas(['success' => 1, 'created' => 1, 'noChange' => 1, 'errors' => 1], $job['stats']);
        self::assertHas(['level' => 'ERROR', 'row' => 3, 'action' => 'skipped'], $job['log'][0]);
        $failed = Csv::read(Project::read($this->api('JobApi::errorFile', $job['id'])['file']));
        self::assertSame(['B'], array_column($failed, 'product_number'));
        self::assertSame($job['id'], $this->api('ProfileApi::get', $profile)['lastJob']['id']);
    }

    public function test_the_threshold_is_the_last_size_that_runs_inline(): void
    {
        $this->shop->configure('FujinShuttle.config.syncRowThreshold', '3');
        $mode = fn(int $rows, array $options): string => $this->api(
            'RunApi::run',
            $this->profile(self::catalog($rows), $options),
            [],
            'user',
        )['mode'];

        self::assertSame(['sync', 'queued', 'sync'], [$mode(3, []), $mode(4, []), $mode(4, ['syncRowThreshold' => 4])]);
    }

    public function test_a_queued_job_keeps_its_plan_and_a_redelivered_message_runs_nothing(): void
    {
        $profile = $this->profile(self::catalog(3, ['stock' => 5]), ['syncRowThreshold' => 0]);
        $job = $this->press($profile);
        self::assertSame([[$job], 0], [$this->takeQueue(), $this->sql->count('product')]);
        $this->save(['id' => $profile, 'dataType' => 'category']);
        $this->work($job);
        $ended = $this->job($job);
        self::assertHas(['status' => 'finished', 'processed' => 3], $ended);

        $this->sql->execute('UPDATE product SET stock = 1');
        $this->work($job);

        self::assertSame([1], $this->sql->column('SELECT DISTINCT stock FROM product'));
        self::assertSame($ended, $this->job($job));
    }

    public function test_a_running_job_shows_its_progress_and_stop_keeps_whole_batches(): void
    {
        $job = $this->press($this->profile(self::catalog(100), self::ONE_BATCH_AT_A_TIME));
        $gate = new Gate($this->database, 'P-0045');
        $worker = $this->startWorker($job);
        $gate->awaitArrival();
        Wait::until('the progress is stored', fn(): bool => $this->job($job)['processed'] === 40);
        self::assertHas(
            ['status' => 'running', 'phase' => 'importing', 'total' => 100, 'progress' => 40],
            $this->job($job),
        );
        self::assertSame([], self::answer($this->startWorker($job)), 'a second delivery must find the job taken');

        self::assertSame('stopping', $this->api('JobApi::stop', $job)['status']);
        // The heartbeat goes on while a batch hangs. After two of them, the engine has heard of the stop.
        foreach ([1, 2] as $_) {
            $beat = $this->sql->value('SELECT heartbeat_at FROM fujin_job');
            Wait::until('a heartbeat', fn(): bool => $this->sql->value('SELECT heartbeat_at FROM fujin_job') !== $beat);
        }
        $gate->open();
        self::answer($worker);

        self::assertHas(['status' => 'stopped', 'processed' => 50, 'progress' => 50], $this->job($job));
        self::assertSame([50, [$job, 'hand-over']], [$this->sql->count('product'), $this->takeQueue()]);
        self::answer($this->startCall('Job\OwedWork::settleInBackground', null));
        self::assertSame(0, $this->sql->count('fujin_pending_work'));
    }

    public function test_a_waiting_job_stops_at_once_and_its_message_does_nothing(): void
    {
        $job = $this->press($this->profile(self::catalog(3), ['syncRowThreshold' => 0]));
        self::assertSame('stopped', $this->api('JobApi::stop', $job)['status']);
        $this->work($job);

        self::assertSame(['stopped', 0], [$this->api('JobApi::stop', $job)['status'], $this->sql->count('product')]);
    }

    public function test_a_run_that_fails_as_a_whole_says_why(): void
    {
        $job = $this->press($this->profile(self::catalog(3), ['syncRowThreshold' => 0]));
        unlink("{$this->storage}/feed.csv");
        $this->work($job);
        $failed = $this->job($job);

        self::assertSame(['error', [$failed['error']]], [$failed['status'], array_column($failed['log'], 'message')]);
        self::assertStringContainsString('feed.csv', $failed['error']);
    }

    public function test_a_job_that_cannot_be_queued_does_not_block_its_profile(): void
    {
        $profile = $this->profile(self::catalog(3), ['syncRowThreshold' => 0]);
        $this->environment = ['FAULT' => 'queue'];

        self::assertNotSame(0, $this->startCall('Api\RunApi::run', $profile, [], 'user')->wait());
        self::assertSame(0, $this->sql->count('fujin_job'));
    }

    public function test_a_dry_run_counts_and_writes_no_product(): void
    {
        $job = $this->job($this->press($this->profile(self::catalog(3)), ['dryRun' => true]));

        self::assertSame([true, 3, 0], [$job['dryRun'], $job['stats']['created'], $this->sql->count('product')]);
    }

    public function test_a_misspelt_dry_run_is_refused_and_does_not_import(): void
    {
        $answer = $this->api('RunApi::run', $this->profile(self::catalog(1)), ['dry_run' => true], 'user');

        self::assertHas(['refused' => 'INVALID', 'field' => 'dry_run'], $answer);
        self::assertSame(0, $this->sql->count('product'));
    }

    public function test_aliases_and_options_apply_and_other_headers_keep_their_name(): void
    {
        $profile = $this->profile(
            "SKU,1,price,tax_rate,tags\nA,Teapot,10,19,x;y\n",
            ['listDelimiter' => ';', 'dbDriver' => 'sync'],
            ['columns' => [['field' => 'sku', 'alias' => 'product_number'], ['field' => '1', 'alias' => 'name']]],
        );
        $log = array_column($this->job($this->press($profile))['log'], 'message');

        self::assertSame(['Teapot'], $this->sql->column('SELECT name FROM product_translation'));
        self::assertSame(['x', 'y'], $this->sql->column('SELECT name FROM tag ORDER BY name'));
        self::assertContains('these options of the profile have no effect: dbDriver', $log);
    }

    public function test_an_export_profile_writes_its_own_headers_as_a_job_and_as_a_download(): void
    {
        $this->create('A', ['stock' => 7]);
        $profile = $this->save([
            'dataType' => 'inventory',
            'transferMode' => 'export',
            'columns' => [['field' => 'SKU', 'alias' => 'product_number']],
        ]);
        $job = $this->job($this->press($profile));

        self::assertHas(['status' => 'finished', 'processed' => 1, 'hasExportFile' => true], $job);
        foreach ([$this->api('JobApi::exportFile', $job['id']), $this->api('RunApi::export', $profile)] as $download) {
            self::assertSame([['SKU' => 'A', 'stock' => '7']], Csv::read(Project::read($download['file'])));
        }
    }

    public function test_the_log_is_bounded_paged_and_filtered(): void
    {
        $rows = self::catalog(1200, ['stock' => 'abc', 'colour' => 'red']);
        $rows[4]['stock'] = '100%_';
        $job = $this->press($this->profile($rows, ['syncRowThreshold' => 2000, 'concurrency' => 1]));
        $log = fn(array $query): array => $this->api('JobApi::log', $job, $query);

        self::assertSame([1200, 100], [$this->job($job)['stats']['errors'], count($this->job($job)['log'])]);
        self::assertHas(['ERROR' => 1000, 'WARNING' => 1], $log([])['levels']);
        $page = $log(['level' => 'ERROR', 'page' => '2', 'limit' => '3']);
        self::assertSame([1000, [5, 6, 7]], [$page['total'], array_column($page['entries'], 'row')]);
        self::assertSame([6], array_column($log(['search' => '%_'])['entries'], 'row'));
        self::assertHas(['refused' => 'INVALID', 'field' => 'limit'], $log(['limit' => '501']));
    }

    public function test_old_jobs_go_with_their_logs_and_files(): void
    {
        $this->shop->configure('FujinShuttle.config.keptJobs', '2');
        $bad = [self::newProduct('A', ['stock' => 'abc'])];
        $other = $this->press($this->profile($bad));
        $profile = $this->profile($bad);
        [, , $third, $fourth] = array_map(fn(): string => $this->press($profile), range(1, end: 4));

        self::assertSame([$fourth, $third, $other], array_column($this->api('JobApi::list', [])['jobs'], 'id'));
        self::assertSame([3, 3], [count(glob("{$this->storage}/jobs/*")), $this->sql->count('fujin_job_log')]);
        $page = $this->api('JobApi::list', [
            'profileId' => $profile,
            'status' => 'finished',
            'limit' => 1,
            'page' => 2,
        ]);
        self::assertSame([2, [$third]], [$page['total'], array_column($page['jobs'], 'id')]);
    }

    public function test_a_worker_does_not_grow_over_200_runs(): void
    {
        $this->create('A');
        $profile = $this->save(['dataType' => 'inventory']);
        $this->sql->execute('UPDATE fujin_profile SET file_path = ?', "{$this->project}/stock.csv");
        $worker = $this->startScript('many-runs', $profile, '220');
        self::assertSame(0, $worker->wait(), $worker->getOutput() . $worker->getErrorOutput());
        $runs = array_map(json_decode(...), explode("\n", trim($worker->getOutput())));
        // The least of ten runs, since the engine's threads end a moment after a run.
        $growth = static fn(string $what): int => (
            min(array_column(array_slice($runs, offset: -10), $what))
            - min(array_column(array_slice($runs, offset: 10, length: 10), $what))
        );

        self::assertSame(['A' => 220], $this->all('stock'));
        self::assertSame(['finished' => 200], $this->sql->pairs('SELECT status, COUNT(*) FROM fujin_job GROUP BY 1'));
        self::assertSame([0, 0], [$growth('threads'), $growth('files')]);
        self::assertLessThan(10_000, $growth('php'));
        self::assertLessThan(4_000_000, $growth('resident'));
    }
}
