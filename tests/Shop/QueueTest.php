<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop;

use Fujin\Shuttle\Tests\Shop\Support\ApiTestCase;
use Fujin\Shuttle\Tests\Shop\Support\WorkGate;
use Fujin\Shuttle\Tests\Support\Result;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** Queued jobs, in a real `messenger:consume` and in Shopware's admin worker. */
final class QueueTest extends ApiTestCase
{
    public function test_a_worker_runs_a_queued_job_once_although_its_message_comes_twice(): void
    {
        $profile = $this->profile([$this->product('A')], ['syncRowThreshold' => 0]);
        $job = $this->press($profile, 'queued');
        [$message] = $this->shop->sql->rows('SELECT * FROM messenger_messages WHERE body LIKE ?', "%{$job}%");
        self::assertStringContainsString('RunProfileMessage', $message['headers']);
        (new Result($this->shop->start(
            'fujin:shuttle:run-profile',
            $profile,
            '--json',
        )))->expect(Result::ALREADY_RUNNING);

        $this->startWorker();
        $this->awaitMessages();
        $ended = $this->job($job);
        self::assertSame(['finished', 1], [$ended['status'], $ended['stats']['created']]);

        $this->shop->sql->execute('UPDATE product SET stock = 1 WHERE id = UNHEX(?)', $this->productId('A'));
        $this->shop->sql->insert('messenger_messages', $message);
        $this->awaitMessages();
        self::assertSame($ended, $this->job($job));
        self::assertStringContainsString('1 updated', $this->shop->console('fujin:shuttle:run-profile', $profile));
    }

    public function test_a_job_stopped_while_reindexing_leaves_the_rest_to_the_queue(): void
    {
        $gate = new WorkGate($this->shop, 'new_products');
        $job = $this->press($this->profile($this->bulk(30), ['syncRowThreshold' => 0, 'batchSize' => 5]), 'queued');
        $this->startWorker();
        $gate->awaitArrivals(1);
        self::assertSame('stopping', $this->api->send('POST', "/job/{$job}/stop")->json()['status']);
        Wait::until(
            'a heartbeat is due',
            fn(): bool => (
                (int) $this->shop->sql->value(
                    'SELECT heartbeat_at < UTC_TIMESTAMP(3) - INTERVAL 1 SECOND FROM fujin_job WHERE id = UNHEX(?)',
                    $job,
                ) === 1
            ),
        );
        $gate->open();
        $this->awaitMessages();
        $stopped = $this->job($job);

        self::assertSame(['stopped', 'reindexing', 30], [$stopped['status'], $stopped['phase'], $stopped['processed']]);
        self::assertSame([], $this->pendingKinds());
    }

    public function test_a_killed_workers_job_is_reaped_and_what_it_owes_is_handed_over(): void
    {
        $gate = new WorkGate($this->shop, 'new_products');
        $profile = $this->profile($this->bulk(3), ['syncRowThreshold' => 0]);
        $job = $this->press($profile, 'queued');
        $worker = $this->startWorker();
        $gate->awaitArrivals(1);
        $worker->stop(timeout: 0, signal: SIGKILL);
        $gate->open();
        Wait::until('the job is reaped', fn(): bool => $this->job($job)['status'] === 'error');
        // Symfony would deliver it again only after an hour.
        $this->shop->sql->execute('UPDATE messenger_messages SET delivered_at = NULL WHERE body LIKE ?', "%{$job}%");
        self::assertNotSame([], $this->pendingKinds());

        $this->startWorker();
        $this->awaitMessages();
        self::assertSame(['error', []], [$this->job($job)['status'], $this->pendingKinds()]);

        $again = $this->press($profile, 'queued');
        $this->awaitMessages();
        self::assertSame(['finished', 3], [$this->job($again)['status'], $this->job($again)['stats']['noChange']]);
    }

    public function test_the_admin_worker_finishes_a_job_in_slices(): void
    {
        $job = $this->press($this->profile($this->bulk(2500)), 'queued');
        for ($requests = 0; $this->job($job)['finishedAt'] === null; ++$requests) {
            self::assertLessThan(30, $requests);
            $this->api->send('POST', '/api/_action/message-queue/consume', ['receiver' => 'async'])->expect(200);
        }
        $ended = $this->job($job);
        $cursor = $this->shop->sql->value(
            "SELECT JSON_EXTRACT(stats, '$.cursor.source') FROM fujin_job WHERE id = UNHEX(?)",
            $job,
        );

        self::assertSame(['finished', 2500, 2500], [$ended['status'], $ended['processed'], $ended['stats']['created']]);
        self::assertNotSame('null', $cursor, 'only a job that was paused remembers its file');
        self::assertSame([], $this->pendingKinds());
        self::assertSame(
            0,
            (new Result($this->shop->start('fujin:shuttle:reindex', '--check', '--json')))->get('updated'),
        );
    }

    public function test_a_full_reindex_from_a_web_request_goes_to_shopwares_queue(): void
    {
        $count = "SELECT COUNT(*) FROM messenger_messages WHERE headers LIKE '%IterateEntityIndexerMessage%'";
        $before = $this->shop->sql->value($count);
        $job = $this->job($this->press($this->profile([$this->product('A')], ['reindex' => 'full']), 'sync'));
        $queued = $this->shop->sql->value($count) - $before;
        $this->shop->sql->execute("DELETE FROM messenger_messages WHERE headers LIKE '%IterateEntityIndexerMessage%'");

        self::assertSame('finished', $job['status']);
        self::assertGreaterThan(1, $queued);
    }

    private function startWorker(): Process
    {
        return $this->runs[] = $this->shop->start('messenger:consume', 'async', '--sleep=0.1', '--quiet');
    }

    private function awaitMessages(): void
    {
        $ours = "SELECT COUNT(*) FROM messenger_messages WHERE headers REGEXP 'RunProfileMessage|HandOverMessage'
                 AND (delivered_at IS NULL OR delivered_at < '9999-01-01')";
        Wait::until('the worker has handled our messages', fn(): bool => (int) $this->shop->sql->value($ours) === 0);
    }
}
