<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Remote;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Result;
use Symfony\Component\Process\Process;

/** What a job does with a source's files, whatever the protocol. */
final class SourceTest extends RemoteTestCase
{
    private const ARCHIVING = ['url' => 'in/*.csv', 'archive' => 'done'];

    public function test_each_file_gets_a_job_oldest_first_and_then_none_is_new(): void
    {
        $this->arrive('b.csv', self::feed(1), age: 20);
        $this->arrive('a.csv', self::feed(2), age: 10);
        $profile = $this->importer(['url' => 'in/*.csv']);
        self::assertHas(['fileName' => 'b.csv'], $this->finish($profile));
        self::assertSame(['new a.csv', 'taken b.csv'], $this->listed($profile));
        [$next] = $this->takeQueue();
        $this->work($next);
        self::assertSame(['A' => 2], $this->all('stock'));

        $idle = $this->runJob($profile);
        self::assertHas(['status' => 'no_new_file', 'error' => null, 'log' => []], $idle);
        self::assertSame([[], [], []], [$this->takeAlerts(), $this->takeQueue(), self::names("{$this->storage}/jobs")]);

        $this->sql->execute('UPDATE fujin_job SET finished_at = finished_at - INTERVAL 1 HOUR');
        $this->runJob($profile);
        $statuses = $this->sql->column('SELECT status FROM fujin_job ORDER BY id');
        self::assertSame(['finished', 'finished', 'no_new_file'], $statuses);

        $this->api('PlaceApi::forget', $profile, ['name' => 'b.csv']);
        self::assertHas(['fileName' => 'b.csv'], $this->finish($profile));
    }

    public function test_the_console_takes_all_files_and_tells_of_bad_rows_in_any(): void
    {
        $this->arrive(
            '1.csv',
            Csv::write([self::newProduct('A'), self::newProduct('B', ['stock' => 'many'])]),
            age: 20,
        );
        $this->arrive('2.csv', self::feed(2), age: 10);
        $profile = $this->importer(self::ARCHIVING);
        $console = $this->console->with(['SANDBOX_ROOT' => $this->project]);
        self::assertMatchesRegularExpression('/^new .* 1\.csv\nnew .* 2\.csv$/m', $console->output(
            'profile:test',
            $profile,
        ));

        self::assertSame(2, $console->startCommand('run-profile', $profile)->wait());
        self::assertSame([['A' => 2], ['done']], [$this->all('stock'), self::names("{$this->storage}/in")]);

        $idle = $console->startCommand('run-profile', $profile);
        self::assertSame([Result::CLEAN, ''], [$idle->wait(), $idle->getErrorOutput()]);
        self::assertStringStartsWith("No new file\n", $idle->getOutput());
    }

    public function test_neither_a_dry_run_nor_a_failure_archives_and_no_later_file_overtakes(): void
    {
        $this->arrive('1.csv', self::feed(1), age: 20);
        $this->arrive('2.csv', self::feed(2), age: 10);
        $profile = $this->importer(self::ARCHIVING);
        self::assertHas(['status' => 'finished', 'processed' => 1], $this->runJob($profile, ['dryRun' => true]));
        self::assertSame([], glob("{$this->storage}/jobs/*-source.*"));

        $this->arrive('1.csv', self::feed(1) . 'B,"Half a ke', age: 20);
        $this->assertFails($profile, 'cannot read 1.csv, row 3: a quote is never closed');
        self::assertHas(['status' => 'error', 'fileName' => '1.csv'], $this->runJob($profile));
        self::assertSame(['new 1.csv', 'new 2.csv'], $this->listed($profile));
        self::assertCount(1, glob("{$this->storage}/jobs/*-source.*"));
    }

    public function test_a_file_that_keeps_growing_or_breaks_off_in_its_last_cell_is_not_imported(): void
    {
        $this->arrive('1.csv', self::feed(1));
        $upload = new Process(['sh', '-c', 'while echo >> 1.csv; do sleep 0.01; done'], "{$this->storage}/in");
        $upload->start();
        $profile = $this->importer([...self::ARCHIVING, 'stableSeconds' => 1]);
        $this->assertFails($profile, 'still changes');

        $upload->stop(timeout: 0);
        $this->finish($profile);

        $this->arrive('2.csv', "product_number,stock\nA,12");
        $this->assertFails($profile, '2.csv may be half uploaded: it ends within a line');
        $this->console->with(['SANDBOX_ROOT' => $this->project])->output('run-profile', $profile, '--force');
        self::assertSame(['A' => 12], $this->all('stock'));
    }

    public function test_a_file_that_cannot_be_archived_is_not_imported_again(): void
    {
        $this->arrive('1.csv', self::feed(1));
        $this->arrive('done', 'a file in the way');
        $profile = $this->importer(self::ARCHIVING);
        $failed = $this->runJob($profile);
        self::assertStringStartsWith('1.csv is in the shop, but not in the archive: ', $failed['error']);
        self::assertCount(1, $this->takeAlerts());

        unlink("{$this->storage}/in/done");
        self::assertHas(['status' => 'no_new_file'], $this->runJob($profile));
        self::assertCount(1, glob("{$this->storage}/in/done/*-1.csv"));
    }

    public function test_slices_read_the_fetched_file_and_leave_its_successor(): void
    {
        $this->arrive('1.csv', Csv::write(self::catalog(2001)), age: 20);
        $job = $this->press($this->importer(self::ARCHIVING));
        $this->work($job, seconds: 8);
        $this->arrive('1.csv', self::feed(1));
        $this->work($job, seconds: 8);
        self::assertHas(['status' => 'running', 'processed' => 2000], $this->job($job));
        $this->work($job, seconds: 8);

        self::assertHas(['status' => 'finished', 'processed' => 2001], $this->job($job));
        self::assertSame(['1.csv'], self::names("{$this->storage}/in"));
    }

    public function test_a_stopped_job_keeps_its_file_and_archives_it_once_resumed(): void
    {
        $this->arrive('1.csv', self::feed(1));
        $job = $this->press($this->importer(self::ARCHIVING));
        $this->work($job, seconds: 8);
        $this->api('JobApi::stop', $job);
        self::assertSame(['1.csv'], self::names("{$this->storage}/in"));

        $this->console->with(['SANDBOX_ROOT' => $this->project])->output('resume', $job);
        self::assertSame([['A' => 1], ['done']], [$this->all('stock'), self::names("{$this->storage}/in")]);
    }

    public function test_the_file_of_a_stopped_job_that_is_undone_is_not_imported_again(): void
    {
        $this->arrive('1.csv', Csv::write(self::catalog(2001)));
        $profile = $this->importer(self::ARCHIVING);
        $job = $this->press($profile);
        $this->work($job, seconds: 8);
        $this->work($job, seconds: 8);
        $this->api('JobApi::stop', $job);
        $this->console->with(['SANDBOX_ROOT' => $this->project])->output('undo', $job, '-n');

        self::assertHas(['status' => 'no_new_file'], $this->runJob($profile));
        self::assertSame([[], ['done']], [$this->all('stock'), self::names("{$this->storage}/in")]);
    }

    public function test_a_sample_gives_the_columns_and_stays_new(): void
    {
        $this->arrive('1.csv', "product_number,stock\nA,1\n");
        $profile = $this->importer(self::ARCHIVING);
        $attached = $this->api('PlaceApi::sample', $profile);

        self::assertSame(['product_number', 'stock'], array_column($attached['columns'], 'field'));
        self::assertSame(['new 1.csv'], $this->listed($profile));
    }

    private function arrive(string $name, string $content, int $age = 0): void
    {
        self::put("{$this->storage}/in/{$name}", $content, $age);
    }
}
