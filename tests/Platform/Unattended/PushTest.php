<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Unattended;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Project;
use Symfony\Component\Process\Process;

final class PushTest extends UnattendedTestCase
{
    public function test_a_push_is_imported_with_the_profiles_columns_and_leaves_its_file_alone(): void
    {
        $this->create('A');
        $profile = $this->profile('untouched', fields: [
            'columns' => [['field' => 'sku', 'alias' => 'product_number']],
        ]);

        $push = $this->push($profile, gzencode('[{"sku": "A", "stock": 7}, {"sku": "B", "stock": "many"}]'));
        self::assertHas(['status' => 'pending', 'ahead' => 0], $push);
        $this->drainQueue();

        $status = $this->api('PushApi::status', $profile, $push['jobId']);
        self::assertSame(['finished', [2]], [$status['status'], array_column($status['failedRows'], 'row')]);
        self::assertSame(['A' => 7], $this->all('stock'));
        self::assertSame('untouched', Project::read("{$this->storage}/feed.csv"));
        self::assertSame([], $this->keptData());
    }

    public function test_a_push_that_trips_a_limit_can_be_forced_with_its_own_data(): void
    {
        $this->import(self::catalog(2));
        $profile = $this->profile(self::catalog(2, ['price' => 77]), ['limitsFrom' => 1]);
        $job = $this->push($profile, self::catalog(2, ['price' => 1]))['jobId'];
        $this->drainQueue();

        self::assertHas(['refused' => 'NOT_RESUMABLE'], $this->api('ResumeApi::resume', $job, 'ada'));
        $this->api('ResumeApi::resume', $job, 'ada', ['confirmed' => ['maxPriceJumps' => 1]]);
        $this->drainQueue();
        self::assertHas(['errorCode' => 'LIMIT_EXCEEDED'], $this->job($job));
        $this->console->output('resume', $job, '--force');

        self::assertHas(['status' => 'finished', 'errorCode' => null, 'processed' => 2], $this->job($job));
        self::assertSame(['EUR' => 1.0], $this->product('P-0001')->prices()->gross());
    }

    public function test_rows_that_have_run_together_fail_and_a_header_alone_does_not(): void
    {
        $profile = $this->save();
        $jobs = array_map(
            fn(string $data): string => $this->push($profile, $data)['jobId'],
            ['product_number,stockA,1B,2', "product_number,stock\n"],
        );
        $this->drainQueue();

        self::assertStringContainsString('curl -d', $this->api('PushApi::status', $profile, $jobs[0])['error']);
        self::assertSame('finished', $this->job($jobs[1])['status']);
    }

    public function test_pushes_run_in_order_past_a_dead_a_failed_and_a_stopped_job(): void
    {
        $profile = $this->save();
        $stock = static fn(int $stock): array => [self::newProduct('A', ['stock' => $stock])];
        $pushes = [[self::newProduct('Dies')], '{"cut": ', $stock(1), $stock(2), $stock(3), $stock(4)];
        $answers = array_map(fn(string|array $data): array => $this->push($profile, $data), $pushes);
        [$dead, $failed, $one, $two, $three, $stopped] = array_column($answers, 'jobId');
        self::assertSame([[$dead], range(0, end: 5)], [$this->takeQueue(), array_column($answers, 'ahead')]);

        $this->work($three);
        self::assertSame('waiting', $this->job($three)['status']);
        self::assertSame('stopped', $this->api('JobApi::stop', $stopped)['status']);
        $this->killWorkerOf($dead, 'Dies');
        $this->tick();

        self::assertSame([$failed, $one, $two, $three], $this->drainQueue());
        self::assertSame(['A' => 3], $this->all('stock'));
        $error = $this->api('PushApi::status', $profile, $failed)['error'];
        self::assertStringNotContainsString($this->storage, $error);
    }

    public function test_a_line_goes_on_when_the_queue_was_down_or_a_worker_died_between_two_jobs(): void
    {
        $profile = $this->save();
        $this->environment = ['FAULT' => 'queue'];
        $first = $this->push($profile, self::catalog(1))['jobId'];
        $this->environment = [];
        $second = $this->push($profile, self::catalog(2))['jobId'];
        $this->age(301);
        $this->tick();
        self::assertSame([$first], $this->takeQueue());

        $this->sql->execute("UPDATE fujin_job SET status = 'finished' WHERE id = UNHEX(?)", $first);
        $this->tick();
        self::assertSame([[$second], 2], [$this->drainQueue(), $this->sql->count('product')]);
    }

    public function test_a_body_that_is_cut_off_empty_or_too_large_leaves_nothing(): void
    {
        $profile = $this->save(['options' => ['pushMaxSize' => 1]]);
        $data = Csv::write(self::catalog(2));
        $large = str_pad($data, length: 1_000_001, pad_string: "\n");

        self::assertSame(
            ['INCOMPLETE', 'INCOMPLETE', 'INCOMPLETE', 'LENGTH_REQUIRED', 'TOO_LARGE', 'TOO_LARGE', 'INVALID'],
            array_column([
                $this->push($profile, $data, missing: 1),
                $this->push($profile, $data, ['sha256' => hash('sha256', "{$data}more")]),
                $this->push($profile, ''),
                $this->push($profile, $data, missing: null),
                $this->push($profile, $large),
                $this->push($profile, $large, ['sha256' => hash('sha256', $large)], missing: null),
                $this->push($profile, $data, ['dryrun' => '1']),
            ], 'refused'),
        );
        self::assertSame([0, [], []], [$this->sql->count('fujin_job'), $this->takeQueue(), $this->keptData()]);

        $this->push($profile, substr($large, offset: 0, length: -1));
        $this->push($profile, $data, ['sha256' => hash('sha256', $data), 'dryRun' => '1'], missing: null);
        self::assertSame([false, true], array_column(array_map($this->job(...), $this->drainQueue()), 'dryRun'));
    }

    public function test_simultaneous_pushes_cannot_pass_the_rate_and_pruning_does_not_lift_it(): void
    {
        $this->shop->configure('FujinShuttle.config.keptJobs', '1');
        $profile = $this->save(['options' => ['pushesPerMinute' => 3]]);

        $answers = $this->race(5, fn(): Process => $this->startPush($profile, self::catalog(1)));

        self::assertSame(['TOO_MANY_PUSHES', 'TOO_MANY_PUSHES'], array_column($answers, 'refused'));
        self::assertCount(3, $this->drainQueue());
        $this->sql->execute('UPDATE fujin_job SET created_at = UTC_TIMESTAMP(3)');
        self::assertSame('TOO_MANY_PUSHES', $this->push($profile, self::catalog(1))['refused']);
        $this->age(60);
        self::assertSame('pending', $this->push($profile, self::catalog(1))['status']);
    }

    public function test_the_line_is_bounded_and_a_failed_pushs_data_goes_with_its_job(): void
    {
        $this->shop->configure('FujinShuttle.config.keptJobs', '1');
        $profile = $this->save(['options' => ['pushesWaiting' => 1]]);
        $this->push($profile, '{"cut": ');
        $this->push($profile, self::catalog(1));
        self::assertSame('TOO_MANY_PUSHES', $this->push($profile, self::catalog(1))['refused']);
        self::assertSame('ALREADY_RUNNING', $this->api('ProfileApi::delete', $profile)['refused']);
        $this->drainQueue();
        self::assertCount(1, $this->keptData());

        $this->sql->execute('UPDATE fujin_job SET finished_at = finished_at - INTERVAL 1 HOUR');
        $this->push($profile, self::catalog(1));
        $this->drainQueue();
        self::assertSame([], $this->keptData());
    }

    public function test_a_key_opens_only_its_profile_until_it_is_revoked_and_is_stored_nowhere(): void
    {
        [$profile, $other] = [$this->save(), $this->save()];
        $key = trim($this->console->output('push-key', $profile, '--create=ERP'));
        [$id] = explode(' ', $this->console->output('push-key', $profile));
        $holder = fn(string $of, string $with): array => self::answer($this->startCall(
            'Push\PushKeys::holder',
            $of,
            $with,
        ));

        self::assertHas(['kind' => 'push', 'name' => 'ERP'], $holder($profile, $key));
        self::assertSame(
            ['WRONG_KEY', 'WRONG_KEY', 'WRONG_KEY'],
            array_column([$holder($other, $key), $holder($profile, with: ''), $holder('no id', $key)], 'refused'),
        );
        $known = serialize([
            $this->sql->rows('SELECT * FROM fujin_push_key'),
            $this->api('PushApi::keys', $profile),
            $this->api('ProfileApi::definition', $profile),
        ]);
        self::assertStringNotContainsString(substr($key, offset: -32), $known);

        self::assertSame('NOT_FOUND', $this->api('PushApi::revokeKey', $other, $id)['refused']);
        self::assertSame('', $this->console->output('push-key', $profile, "--revoke={$id}"));
        self::assertSame('WRONG_KEY', $holder($profile, $key)['refused']);
    }

    public function test_a_sender_sees_only_its_profiles_pushes_and_an_export_takes_none(): void
    {
        $profile = $this->profile(self::catalog(1));
        $export = $this->save(['transferMode' => 'export']);

        self::assertSame(
            ['NOT_FOUND', 'NOT_FOUND', 'INVALID'],
            array_column([
                $this->api('PushApi::status', $profile, $this->press($profile)),
                $this->api('PushApi::status', $export, $this->push($profile, self::catalog(1))['jobId']),
                $this->push($export, self::catalog(1)),
            ], 'refused'),
        );
    }

    /** @return list<string> */
    private function keptData(): array
    {
        return [...glob("{$this->storage}/jobs/*-push.*"), ...glob("{$this->storage}/tmp/pushes/*")];
    }
}
