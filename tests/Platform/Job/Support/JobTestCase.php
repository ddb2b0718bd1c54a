<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Job\Support;

use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** Calls what stands behind the API's routes and the queue's handler, each time in a new process. */
abstract class JobTestCase extends ImportTestCase
{
    /** Holds a run at the Gate with known batches behind it. */
    protected const ONE_BATCH_AT_A_TIME = ['batchSize' => 10, 'concurrency' => 1, 'syncRowThreshold' => 0];

    protected string $project;

    /** var/fujin-shuttle */
    protected string $storage;

    /** @var array<string, string> */
    protected array $environment = [];

    /** @var list<Process> */
    private array $processes = [];

    protected function setUp(): void
    {
        parent::setUp();
        $this->project = $this->folder->path('shop');
        $this->storage = "{$this->project}/var/fujin-shuttle";
        mkdir($this->storage, recursive: true);
    }

    protected function tearDown(): void
    {
        array_map(static fn(Process $process): ?int => $process->stop(timeout: 0), $this->processes);
        (new Process(['rm', '-rf', $this->project]))->mustRun();
    }

    protected function startScript(string $name, string ...$arguments): Process
    {
        $process = Engine::php('-d', 'display_errors=stdout', __DIR__ . "/{$name}.php", ...$arguments);
        $environment = ['DATABASE_URL' => $this->database->url(), 'PROJECT' => $this->project, ...$this->environment];
        $process->setTimeout(Wait::LIMIT_SECONDS * 3)->start(env: $environment);

        return $this->processes[] = $process;
    }

    /** @param string $method as `Api\JobApi::status` */
    protected function startCall(string $method, mixed ...$arguments): Process
    {
        return $this->startScript('call', $method, json_encode($arguments, JSON_THROW_ON_ERROR));
    }

    /** @return array<array-key, mixed> */
    protected static function answer(Process $call): array
    {
        self::assertSame(0, $call->wait(), $call->getOutput() . $call->getErrorOutput());
        self::assertJson($call->getOutput(), $call->getOutput());

        return Json::decode($call->getOutput());
    }

    /** @return array<array-key, mixed> the answer, or `refused` with the code */
    protected function api(string $method, mixed ...$arguments): array
    {
        return self::answer($this->startCall("Api\\{$method}", ...$arguments));
    }

    /** @param array<string, mixed> $fields */
    protected function save(array $fields = []): string
    {
        $answer = $this->api('ProfileApi::save', [...['name' => 'Feed', 'dataType' => 'product'], ...$fields]);

        return $answer['id'] ?? self::fail($answer['message']);
    }

    /**
     * @param string|list<array<string, int|string>> $file
     * @param array<string, mixed> $options
     * @param array<string, mixed> $fields
     */
    protected function profile(string|array $file, array $options = [], array $fields = []): string
    {
        file_put_contents("{$this->storage}/feed.csv", is_string($file) ? $file : Csv::write($file));

        return $this->save(['filePath' => 'feed.csv', 'options' => $options, ...$fields]);
    }

    /** @param array<string, mixed> $body */
    protected function press(string $profile, array $body = []): string
    {
        $answer = $this->api('RunApi::run', $profile, $body, 'user');

        return $answer['jobId'] ?? self::fail($answer['message']);
    }

    /** @param ?int $seconds as the admin worker has them */
    protected function startWorker(string $job, ?int $seconds = null): Process
    {
        return $this->startCall('Job\JobRunner::run', $job, $seconds);
    }

    protected function work(string $job, ?int $seconds = null): void
    {
        self::answer($this->startWorker($job, $seconds));
    }

    /** @return array<array-key, mixed> */
    protected function job(string $id): array
    {
        return $this->api('JobApi::status', $id);
    }

    /** @return list<string> the messages since the last call */
    protected function takeQueue(): array
    {
        return $this->takeLines('queue');
    }

    /** @return list<array<array-key, mixed>> the alerts since the last call */
    protected function takeAlerts(): array
    {
        return array_map(Json::decode(...), $this->takeLines('alerts'));
    }

    /** @return list<string> */
    private function takeLines(string $name): array
    {
        $file = "{$this->project}/{$name}";
        $lines = is_file($file) ? file($file, FILE_IGNORE_NEW_LINES) : [];
        file_put_contents($file, data: '');

        return $lines;
    }

    /** Lets time pass for all jobs. */
    protected function age(int $seconds): void
    {
        $this->sql->execute("UPDATE fujin_job SET heartbeat_at = heartbeat_at - INTERVAL {$seconds} SECOND,
            created_at = created_at - INTERVAL {$seconds} SECOND");
    }

    /**
     * @param array<string, mixed> $expected
     * @param array<array-key, mixed> $actual may have further keys
     */
    protected static function assertHas(array $expected, array $actual): void
    {
        self::assertSame(Json::sorted($expected), array_intersect_key($actual, $expected), json_encode($actual));
    }
}
