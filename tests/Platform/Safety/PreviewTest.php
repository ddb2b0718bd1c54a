<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Safety;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;

/** How a dry run's changes reach a person: the table, the full list, and a job. */
final class PreviewTest extends JobTestCase
{
    public function test_the_console_has_a_table_and_says_that_a_limit_would_stop_the_run(): void
    {
        $this->import(self::catalog(5));
        $file = $this->folder->write('a.csv', Csv::write([
            ...self::catalog(4, ['price' => '9']),
            self::newProduct('P-0005', ['price' => '1', 'name' => "Bür\e[2Jste"]),
            self::newProduct('N'),
        ]));

        self::assertStringMatchesFormat(<<<'TEXT'
            Change                 Count  Row  Key     Old             New
            ---------------------  -----  ---  ------  --------------  ---------------
            ! price falls sharply  1      6    P-0005  10              1
            new product            1      7    N
            product: price         5      2    P-0001  10              9
                                          3    P-0002  10              9
                                          4    P-0003  10              9
            product: name          1      6    P-0005  Product P-0005  Bür\u001b[2Jste
            ---------------------  -----  ---  ------  --------------  ---------------
            Dry run: nothing was written. A real run would give:
            1 created, 5 updated, 0 unchanged, 0 failed
            %a
            Without --force, a limit would stop the real run: 1 of 5 existing products %s, and the limit is 10%%
            TEXT, $this->console->output('run', $file, '--dry-run', '--limits-from=5', '--max-price-jumps=10'));
    }

    public function test_the_list_is_in_the_files_order_and_runs_no_formula(): void
    {
        $this->import(self::catalog(30));
        $file = self::catalog(30, ['name' => '=1+1']);
        $list = function (string $name, array $file): string {
            $this->import($file, '--dry-run', '--batch-size=2', "--changes={$this->folder->path($name)}");

            return Project::read($this->folder->path($name));
        };

        $lines = Csv::read($list('a.csv', $file));
        self::assertEquals(range(2, end: 31), array_column($lines, 'row'));
        self::assertSame(["'=1+1"], array_unique(array_column($lines, 'new')));
        $lines = Json::decode($list('a.json', $file));
        self::assertSame(array_fill(0, count: 30, value: '=1+1'), array_column($lines, 'new'));
        self::assertSame($lines, array_map(Json::decode(...), explode("\n", trim($list('a.jsonl', $file)))));
        self::assertSame([[], ''], [
            Json::decode($list('a.json', self::catalog(1))),
            $list('a.jsonl', self::catalog(1)),
        ]);
    }

    public function test_a_list_that_cannot_be_had_is_refused_before_anything_is_written(): void
    {
        $file = $this->folder->write('a.csv', $content = Csv::write(self::catalog(1)));

        $this->console->run($file, "--changes={$file}.csv")->expectFailure('only with --dry-run');
        $this->console->run($file, '--dry-run', "--changes={$file}")->expectFailure('is the file to import');
        $this->console->run($file, '--dry-run', "--changes={$file}.xlsx")->expectFailure('must end in .csv');
        $this->console->run($file, '--dry-run', "--changes={$file}/b.csv")->expectFailure('cannot write');
        self::assertSame([0, $content], [$this->sql->count('product'), Project::read($file)]);
    }

    public function test_a_job_keeps_the_changes_of_the_whole_file_also_in_the_admin_worker(): void
    {
        $profile = $this->profile(self::catalog(2001));
        $this->work($job = $this->press($profile, ['dryRun' => true]), seconds: 600);

        self::assertHas(['status' => 'finished', 'hasChangesFile' => true], $this->job($job));
        self::assertHas(['action' => 'create', 'entity' => 'product', 'count' => 2001], $this->job($job)['changes'][0]);
        $download = $this->api('JobApi::changesFile', $job);
        self::assertSame('feed-changes.csv', $download['name']);
        self::assertCount(2001, array_unique(array_column(Csv::read(Project::read($download['file'])), 'key')));

        $real = $this->press($this->profile(self::catalog(1)));
        self::assertHas(['changes' => null, 'hasChangesFile' => false], $this->job($real));
        self::assertHas(['refused' => 'NOT_FOUND'], $this->api('JobApi::changesFile', $real));
    }
}
