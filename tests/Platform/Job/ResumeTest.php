<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Gate;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Snapshot;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** A job goes on after a stop or a crash. */
final class ResumeTest extends JobTestCase
{
    use WithImages;

    protected function setUp(): void
    {
        parent::setUp();
        $this->root = $this->project;
    }

    /** @see https://github.com/shopware/shopware/issues/11666 */
    public function test_a_killed_job_ends_like_a_clean_one_and_leaves_its_finished_rows_alone(): void
    {
        $this->create('P-0003', ['stock' => 5]);
        $rows = self::catalog(100, ['stock' => 5, 'visibility' => '', 'colour' => 'red']);
        $rows[9]['stock'] = 'abc';
        $rows[89]['stock'] = 'def';
        $profile = $this->profile($rows, self::ONE_BATCH_AT_A_TIME);
        $this->work($clean = $this->press($profile, ['dryRun' => true]));
        $job = $this->killedAt('P-0045', $profile);
        self::assertSame(41, $this->sql->count('product'));

        $this->shop->editProduct('P-0001', ['stock' => 4]);
        $this->shop->editProduct('P-0003', ['stock' => 3]);
        $this->sql->execute("DELETE FROM product WHERE product_number = 'P-0002'");
        $this->save(['id' => $profile, 'options' => ['mode' => 'update']]);
        self::assertHas(['id' => $job, 'status' => 'pending'], $this->api('ResumeApi::resume', $job, 'ada'));
        self::assertContains($job, $this->takeQueue());
        $this->work($job);

        [$resumed, $expected] = [$this->job($job), $this->job($clean)];
        self::assertHas(['status' => 'finished', 'processed' => 100, 'stats' => $expected['stats']], $resumed);
        self::assertHas(['error' => null, 'canResume' => false], $resumed);
        self::assertSame(
            ['P-0001' => 4, 'P-0003' => 3, 'P-0004' => 5],
            array_slice($this->all('stock'), offset: 0, length: 3),
        );
        self::assertSame(
            [97, 0, 0],
            array_map($this->sql->count(...), ['product', 'fujin_pending_work', 'fujin_job_ledger']),
        );
        self::assertSame($this->errorFile($clean), $this->errorFile($job));
        $messages = array_column($resumed['log'], 'message');
        self::assertContains('resumed by ada', $messages);
        self::assertEqualsCanonicalizing(
            array_column($expected['log'], 'message'),
            preg_grep('/^resumed|worker died/', $messages, PREG_GREP_INVERT),
        );
    }

    public function test_a_repeat_that_was_unchanged_does_not_undo_a_later_one(): void
    {
        $this->create('A', ['stock' => 5]);
        $rows = [self::newProduct('A', ['stock' => 5]), self::newProduct('A', ['stock' => 7]), self::newProduct('B')];
        $job = $this->killedAt('B', $this->profile($rows, [...self::ONE_BATCH_AT_A_TIME, 'batchSize' => 1]));

        self::assertSame(['created' => 1, 'updated' => 1, 'unchanged' => 1], $this->resume($job)->counts());
        self::assertSame(['A' => 7, 'B' => 0], $this->all('stock'));
    }

    public function test_only_the_same_content_is_resumed(): void
    {
        $job = $this->killedAt('P-0015', $this->profile(self::catalog(20), self::ONE_BATCH_AT_A_TIME));
        $feed = Project::read($file = "{$this->storage}/feed.csv");
        $other = str_replace('P-0020', replace: 'P-0021', subject: $feed);
        $modified = (int) filemtime($file);
        file_put_contents($file, $other);
        touch($file, $modified);
        $this->resume($job)->expectFailure('feed.csv has changed since the job began');
        self::assertHas(['refused' => 'SOURCE_CHANGED'], $this->api('ResumeApi::resume', $job, 'ada'));
        unlink($file);
        self::assertHas(['refused' => 'NO_FILE'], $this->api('ResumeApi::resume', $job, 'ada'));

        // While it waits in the queue.
        file_put_contents($file, $feed);
        $this->api('ResumeApi::resume', $job, 'ada');
        file_put_contents($file, $other);
        $this->work($job);
        self::assertStringContainsString('changed while the job was under way', $this->job($job)['error']);
        self::assertSame(10, $this->sql->count('product'));

        file_put_contents($file, $feed);
        self::assertSame(['created' => 20], $this->resume($job)->expect(Result::CLEAN)->counts());
    }

    public function test_a_job_in_slices_resumes_in_slices(): void
    {
        $this->import(self::catalog(2));
        $rows = array_map(static fn(int $number): array => [
            'product_number' => sprintf('P-%04d', $number),
            'stock' => 9,
        ], [1, ...range(3, end: 2100), 2]);
        $job = $this->press($this->profile($rows, fields: ['dataType' => 'inventory']));
        $this->work($job, seconds: 600);
        self::assertHas(['status' => 'stopped', 'canResume' => true], $this->api('JobApi::stop', $job));
        $this->shop->editProduct('P-0001', ['stock' => 8]);

        $this->api('ResumeApi::resume', $job, 'ada');
        $this->work($job, seconds: 600);
        $this->work($job, seconds: 600);
        self::assertHas(['status' => 'finished', 'processed' => 2100], $this->job($job));
        self::assertHas(['updated' => 2, 'errors' => 2098], $this->job($job)['stats']);
        self::assertSame([['P-0001' => 8, 'P-0002' => 9], 2098], [
            $this->all('stock'),
            count(Csv::read($this->errorFile($job))),
        ]);
    }

    public function test_owed_images_are_loaded_and_a_finished_gallery_is_left_alone(): void
    {
        $this->setUpImages();
        $this->create('B');
        $rows = [
            self::newProduct('A', ['media' => $this->images->hold('/slow.jpg')]),
            self::newProduct('B', ['media' => $this->cell('quick')]),
        ];
        $run = $this->start($rows, '--track', '--media-timeout=600');
        Wait::until('the quick image is there', fn(): bool => $this->gallery('B') === 'quick*');
        $stopped = (new Result($run->signal(SIGTERM)))->expect(Result::FAILED);
        $job = $stopped->get('job')['id'];
        self::assertStringContainsString("run fujin:shuttle:resume {$job} to finish", $stopped->output);
        $this->upload('B', 'by-hand', position: 5);
        $this->images->release('/slow.jpg');

        self::assertSame(['created' => 1, 'updated' => 1], $this->resume($job)->expect(Result::CLEAN)->counts());
        self::assertSame(['slow*', 'quick* by-hand'], [$this->gallery('A'), $this->gallery('B')]);
    }

    public function test_a_killed_console_run_is_listed_and_resumed_from_another_folder(): void
    {
        $this->folder->write('feed.csv', Csv::write(self::catalog(20)));
        $gate = new Gate($this->database, 'P-0015');
        $command = [
            Project::path('bin/console'),
            'fujin:shuttle:run',
            'feed.csv',
            '--track',
            '--batch-size=10',
            '--concurrency=1',
        ];
        $run = new Process($command, $this->folder->path(''), ['DATABASE_URL' => $this->database->url()]);
        $run->start();
        self::kill($run, $gate);

        $this->age(60);
        $listed = $this->console->output('job:list');
        self::assertMatchesRegularExpression('/^\w{32}  [\d-]{10} \d\d:\d\d  error +\d+%  feed\.csv\n$/D', $listed);
        $job = substr($listed, offset: 0, length: 32);
        self::assertSame(['created' => 20], $this->resume($job)->expect(Result::CLEAN)->counts());
    }

    public function test_a_job_of_any_type_that_died_at_its_very_end_is_only_counted_again(): void
    {
        $this->sql->execute(
            "CREATE TRIGGER fall BEFORE UPDATE ON fujin_job FOR EACH ROW
            IF NEW.status = 'finished' AND NEW.stats NOT LIKE '%pausedSeconds%' THEN SIGNAL SQLSTATE '45000'; END IF",
        );
        foreach ([
            'rules',
            'entities_metadata',
            'category',
            'product',
            'product_variants',
            'product_extra',
            'inventory',
        ] as $type) {
            $options = [Project::path("docs/examples/{$type}.csv"), "--type={$type}"];
            $expected = $this->console->run(...$options, ...['--dry-run'])->counts();
            $this->console->run(...$options, ...['--track'])->expect(Result::FAILED);
            $job = (string) $this->sql->value("SELECT LOWER(HEX(id)) FROM fujin_job WHERE status = 'running'");
            $before = new Snapshot($this->sql);

            self::assertSame($expected, $this->resume($job)->expect(Result::CLEAN)->counts(), $type);
            self::assertSame([], preg_grep('/^fujin/', $before->changedTables(), PREG_GREP_INVERT), $type);
        }
    }

    public function test_what_cannot_go_on_is_refused(): void
    {
        $profile = $this->profile(self::catalog(20), self::ONE_BATCH_AT_A_TIME);
        $this->api('JobApi::stop', $dry = $this->press($profile, ['dryRun' => true]));
        $this->resume($dry)->expectFailure('only an import that writes');

        $killed = $this->killedAt('P-0015', $profile);
        $this->age(60);
        $this->sql->execute('DROP TRIGGER gate');
        $gate = new Gate($this->database, 'P-0015');
        $later = $this->press($profile);
        self::assertHas(
            ['refused' => 'ALREADY_RUNNING', 'jobId' => $later],
            $this->api('ResumeApi::resume', $killed, 'ada'),
        );
        $worker = $this->startWorker($later);
        $gate->awaitArrival();
        $this->resume($later)->expect(Result::ALREADY_RUNNING);
        $gate->open();
        self::answer($worker);
        $this->resume($later)->expectFailure('it has finished');

        $this->resume($killed)->expectFailure('a later job of its profile');
        $this->sql->execute('DELETE FROM fujin_job WHERE id = UNHEX(?)', $later);
        $this->work($this->press($profile, ['dryRun' => true]));
        self::assertHas(['canResume' => true], $this->job($killed));

        // As a version without a ledger has left it.
        $this->sql->execute('DELETE FROM fujin_job_ledger');
        $this->sql->execute('UPDATE fujin_job SET processed = 10');
        self::assertHas(['canResume' => false], $this->job($killed));
        self::assertHas(['refused' => 'NOT_RESUMABLE'], $this->api('ResumeApi::resume', $killed, 'ada'));
    }

    private function killedAt(string $number, string $profile): string
    {
        $gate = new Gate($this->database, $number);
        self::kill($this->startWorker($job = $this->press($profile)), $gate);

        return $job;
    }

    private static function kill(Process $run, Gate $gate): void
    {
        $gate->awaitArrival();
        $run->signal(SIGKILL);
        $gate->open();
        Wait::until('its connections end', static fn(): bool => $gate->connections() === []);
    }

    private function resume(string $job): Result
    {
        return new Result($this->console->startCommand('resume', $job, '--json'));
    }

    private function errorFile(string $job): string
    {
        return Project::read($this->api('JobApi::errorFile', $job)['file']);
    }
}
