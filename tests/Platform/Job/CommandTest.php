<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;

/** Profiles and tracked runs on the console. */
final class CommandTest extends ImportTestCase
{
    public function test_track_records_a_job_and_without_it_there_is_none(): void
    {
        $this->import(self::catalog(1));
        self::assertSame(0, $this->sql->count('fujin_job'));

        $result = $this->tryImport([...self::catalog(2), self::newProduct('B', ['stock' => 'abc'])], '--track');
        [$job] = $this->sql->rows('SELECT *, LOWER(HEX(id)) AS hex FROM fujin_job');

        self::assertSame(
            ['created' => 1, 'unchanged' => 1, 'failed' => 1],
            $result->expect(Result::BAD_ROWS)->counts(),
        );
        self::assertSame(['id' => $job['hex'], 'progress' => 100], $result->get('job'));
        self::assertSame([null, 'finished', 3], [$job['profile_id'], $job['status'], $job['processed']]);
        self::assertSame('console', Json::decode($job['stats'])['plan']['startedBy']['kind']);
        self::assertSame($this->folder->path('errors.csv'), $result->get('errorFile'));
    }

    public function test_a_profile_goes_to_a_file_and_back_and_runs(): void
    {
        $id = $this->importProfile(self::catalog(2));
        $this->console->output('profile:export', $id, $this->folder->path('exported.json'));
        $this->sql->execute('DELETE FROM fujin_profile');

        self::assertSame("{$id}\n", $this->console->output('profile:import', $this->folder->path('exported.json')));
        self::assertSame(
            Project::read($this->folder->path('exported.json')),
            $this->console->output('profile:export', $id),
        );
        self::assertMatchesRegularExpression(
            "/^{$id} +import +product +Nightly$/",
            $this->console->output('profile:list'),
        );

        $this->console->output('run-profile', $id, '--dry-run');
        self::assertSame(0, $this->sql->count('product'));
        $output = $this->console->output('run-profile', $id);
        self::assertStringContainsString('status: finished, processed: 2, total: 2, progress: 100%', $output);
        self::assertSame(2, $this->sql->count('product'));
    }

    public function test_run_profile_exits_with_3_beside_a_running_job_and_with_0_when_stopped(): void
    {
        $id = $this->importProfile(self::catalog(30));
        $gate = new Gate($this->database, 'P-0015');
        $first = $this->console->startCommand('run-profile', $id, '--json');
        $gate->awaitArrival();
        $this->runProfile($id)->expect(Result::ALREADY_RUNNING);

        $this->sql->execute("UPDATE fujin_job SET status = 'stopping'");
        foreach ([1, 2] as $_) {
            $beat = $this->sql->value('SELECT heartbeat_at FROM fujin_job');
            Wait::until('a heartbeat', fn(): bool => $this->sql->value('SELECT heartbeat_at FROM fujin_job') !== $beat);
        }
        $gate->open();
        $stopped = (new Result($first))->expect(Result::CLEAN);

        self::assertStringContainsString('warning: the job was stopped: 20 of 30 rows', $stopped->output);
        self::assertSame(['stopped'], $this->sql->column('SELECT status FROM fujin_job'));
    }

    public function test_run_profile_fails_with_its_job_or_without_its_profile_or_file(): void
    {
        $this->runProfile('0123')->expectFailure('there is no profile 0123');
        $id = $this->importProfile(self::catalog(1));
        $this->folder->write('feed.csv', "product_number,name\nA,\"cut off");
        $this->runProfile($id)->expectFailure();
        unlink($this->folder->path('feed.csv'));
        $this->runProfile($id)->expectFailure('there is no file');

        self::assertSame(['error'], $this->sql->column('SELECT status FROM fujin_job'));
    }

    public function test_a_definition_that_is_not_json_is_refused(): void
    {
        $import = $this->console->startCommand('profile:import', $this->folder->write('profile.json', '{"name": '));

        self::assertSame(Result::FAILED, $import->wait());
        self::assertStringContainsString('does not hold a JSON object', $import->getErrorOutput());
    }

    private function runProfile(string $id): Result
    {
        return new Result($this->console->startCommand('run-profile', $id, '--json'));
    }

    /** @param list<array<string, int|string>> $rows */
    private function importProfile(array $rows): string
    {
        $definition = json_encode([
            'name' => 'Nightly',
            'dataType' => 'product',
            'filePath' => $this->folder->write('feed.csv', Csv::write($rows)),
            'options' => ['batchSize' => 10, 'concurrency' => 1],
        ]);

        return trim($this->console->output('profile:import', $this->folder->write(
            'profile.json',
            "\u{FEFF}{$definition}",
        )));
    }
}
