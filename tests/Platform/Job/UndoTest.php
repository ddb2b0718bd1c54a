<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\CatalogState;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Undoing;
use Fujin\Shuttle\Tests\Support\Wait;

final class UndoTest extends JobTestCase
{
    use Undoing;

    public function test_the_button_undoes_a_small_job_at_once_and_queues_a_large_one(): void
    {
        $profile = $this->profile(self::catalog(3));
        $job = $this->press($profile);
        self::assertHas(['canUndo' => true, 'undoneBy' => null], $this->job($job));

        ['jobId' => $undo, 'mode' => $mode] = $this->api('UndoApi::undo', $job, 'admin');

        self::assertSame(['sync', []], [$mode, $this->all('id')]);
        self::assertHas(['canUndo' => false, 'undoneBy' => $undo], $this->job($job));
        self::assertHas(
            ['status' => 'finished', 'undoes' => $job, 'profileId' => $profile, 'total' => 3],
            $this->job($undo),
        );

        $job = $this->press($profile);
        $this->shop->configure('FujinShuttle.config.syncRowThreshold', '2');
        ['jobId' => $undo, 'mode' => $mode] = $this->api('UndoApi::undo', $job, 'admin');

        self::assertSame(['queued', 3], [$mode, $this->sql->count('product')]);
        self::assertHas(['refused' => 'ALREADY_RUNNING', 'jobId' => $undo], $this->api('UndoApi::undo', $job, 'admin'));
        $this->work($undo, seconds: 8);
        self::assertSame([], $this->all('id'));
    }

    public function test_it_asks_first(): void
    {
        $job = $this->track(self::catalog(2));
        $ask = function (string $answer) use ($job): string {
            $run = Engine::php(Project::path('php/Sandbox/console.php'), 'fujin:shuttle:undo', $job);
            $run->setEnv(['DATABASE_URL' => $this->database->url()])->setInput($answer)->run();

            return $run->getErrorOutput() . $run->getOutput();
        };

        self::assertStringContainsString('nothing was undone', $ask(''));
        self::assertStringContainsString('created 2 and updated 0 rows', $ask("n\n"));
        self::assertCount(2, $this->all('id'));
        self::assertStringContainsString(
            "2 taken back, 0 already as before, 0 left in whole or in part\nRemoved: 2 products",
            $ask("y\n"),
        );
    }

    public function test_a_refusal_names_its_cause(): void
    {
        [$job, $idle] = [$this->track(self::catalog(1)), $this->track(self::catalog(1))];
        $undo = $this->undo($job)->get('job')['id'];

        $this->undo($job, Result::FAILED)->expectFailure("{$undo} has undone it already");
        $this->undo($undo, Result::FAILED)->expectFailure('it is an undo itself');
        $this->undo($idle, Result::FAILED)->expectFailure('it has recorded no change');
        $this->undo('nonsense', Result::FAILED)->expectFailure('there is no job nonsense');

        $this->shop->configure('FujinShuttle.config.undoDays', '0');
        $this->undo($this->track(self::catalog(1)), Result::FAILED)->expectFailure('undoDays is 0');
    }

    public function test_records_expire(): void
    {
        $old = $this->track(self::catalog(1));
        $this->sql->execute('UPDATE fujin_job SET finished_at = finished_at - INTERVAL 7 DAY');
        $this->undo($old, Result::FAILED)->expectFailure('its records have expired');

        $new = $this->track(self::catalog(2));

        self::assertSame([$new], $this->sql->column('SELECT DISTINCT LOWER(HEX(job_id)) FROM fujin_undo'));
    }

    public function test_a_killed_undo_is_finished_by_another(): void
    {
        $this->import(self::catalog(4));
        $before = CatalogState::of($this->sql);
        $job = $this->track(self::catalog(6, ['price' => 12, 'tags' => 'New']), '--batch-size=1', '--concurrency=1');
        $checkout = $this->database->server->connect($this->database->name);
        $checkout->execute('BEGIN');
        $checkout->execute("SELECT 1 FROM product WHERE product_number = 'P-0002' FOR UPDATE");
        $run = $this->console->startCommand('undo', $job, '-n');
        Wait::until('the later batches are undone', fn(): bool => $this->product('P-0003')->tags() === []);
        $run->stop(timeout: 0, signal: SIGKILL);
        $checkout->execute('ROLLBACK');
        Wait::until(
            'the job is seen to be dead',
            fn(): bool => (
                $this->sql->column('SELECT 1 FROM fujin_job WHERE IS_USED_LOCK(COALESCE(lock_token, "-"))') === []
            ),
        );

        $again = $this->undo($job);

        self::assertSame(['updated' => 3, 'unchanged' => 4], $again->counts());
        $this->assertState($before);
    }
}
