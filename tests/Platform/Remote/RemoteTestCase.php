<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Remote;

use Fujin\Shuttle\Tests\Platform\Job\Support\JobTestCase;
use Fujin\Shuttle\Tests\Support\Csv;
use Fujin\Shuttle\Tests\Support\Remote\FileServer;

abstract class RemoteTestCase extends JobTestCase
{
    protected const AT_ONCE = ['stableSeconds' => 0, 'waitSeconds' => 0];

    protected ?FileServer $server = null;

    protected function tearDown(): void
    {
        parent::tearDown();
        $this->server = null;
    }

    protected function serve(FileServer|string $server): FileServer
    {
        $this->server = is_string($server) ? FileServer::of($server) : $server;
        $this->environment = $this->server->environment;
        $this->shop->configure('FujinShuttle.config.allowedHosts', "127.0.0.1:{$this->server->daemon->port}");

        return $this->server;
    }

    /**
     * @param array<string, mixed> $source
     * @param array<string, mixed> $options
     */
    protected function importer(array $source, array $options = []): string
    {
        return $this->save(['options' => ['source' => [...self::AT_ONCE, ...$source], ...$options]]);
    }

    /** @param array<string, mixed> $target */
    protected function exporter(array $target): string
    {
        $options = ['target' => $target, 'columns' => ['product_number', 'stock']];

        return $this->save(['transferMode' => 'export', 'options' => $options]);
    }

    /**
     * @param array<string, mixed> $body
     * @return array<array-key, mixed> the job, after a worker has taken it
     */
    protected function runJob(string $profile, array $body = []): array
    {
        $job = $this->press($profile, $body);
        self::assertContains($job, $this->takeQueue());
        $this->work($job);

        return $this->job($job);
    }

    /** @return array<array-key, mixed> */
    protected function finish(string $profile): array
    {
        $job = $this->runJob($profile);
        self::assertHas(['status' => 'finished', 'error' => null], $job);

        return $job;
    }

    /** And that it raises an alert, changes no product, leaves no file, and shows no secret. */
    protected function assertFails(string $profile, string $reason): void
    {
        $stock = $this->all('stock');
        $job = $this->runJob($profile);

        self::assertSame('error', $job['status']);
        self::assertStringContainsString($reason, $job['error']);
        self::assertSame(
            [[$job['id'], $job['error']]],
            array_map(static fn(array $alert): array => [$alert['jobId'], $alert['message']], $this->takeAlerts()),
        );
        self::assertSame($stock, $this->all('stock'));
        self::assertStringNotContainsString(
            'c0rrect',
            json_encode($job) . implode('', $this->sql->column('SELECT stats FROM fujin_job')),
        );
    }

    /** @return list<string> `state name` of each file */
    protected function listed(string $profile): array
    {
        $test = $this->api('PlaceApi::test', ['id' => $profile]);
        self::assertNull($test['error']);

        return array_map(static fn(array $file): string => "{$file['state']} {$file['name']}", $test['files']);
    }

    protected static function feed(int $stock): string
    {
        return Csv::write([self::newProduct('A', ['stock' => $stock])]);
    }

    protected static function put(string $file, string $content, int $age = 0): void
    {
        is_dir(dirname($file)) || mkdir(dirname($file), recursive: true);
        file_put_contents($file, $content);
        touch($file, time() - $age);
    }

    /** @return list<string> hidden ones too */
    protected static function names(string $folder): array
    {
        return is_dir($folder) ? array_values(array_diff(scandir($folder), ['.', '..'])) : [];
    }
}
