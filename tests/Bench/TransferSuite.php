<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Engine;
use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Remote\FileServer;
use Symfony\Component\Process\Process;

/** One file to each kind of server on loopback and back, beside curl's download. Each time includes a program's start. */
final readonly class TransferSuite
{
    private Folder $folder;

    public function __construct(
        private Database $database,
        private int $runs,
    ) {
        $this->folder = new Folder();
    }

    public function run(int $megabytes): void
    {
        printf("%-6s %10s %10s %10s %10s\n", '', 'bytes', 'deliver s', 'fetch s', 'curl s');
        $ratios = [];
        foreach (['http', 'https', 'sftp', 'ftp', 'ftps', 's3'] as $kind) {
            $server = FileServer::of($kind);
            $_ENV = [...$_ENV, ...$server->environment];
            $this->compare($kind, $server, bytes: 1000);
            $ratios[] = $this->compare($kind, $server, $megabytes * 1_000_000);
        }
        echo "\n";
        Target::atMost(1.5, max($ratios), 'The large file: fetch by curl, at worst');
    }

    private function compare(string $kind, FileServer $server, int $bytes): float
    {
        $sent = $this->folder->write('sent', random_bytes($bytes));
        $deliver = $this->median(fn(): mixed => $this->transfer($server, 'deliver', $sent));
        $fetch = $this->median(fn(): mixed => $this->transfer($server, 'fetch', $this->folder->path('ours')));
        $curl = $this->median(fn(): mixed => self::curl($kind, $server, $this->folder->path('curl')));
        if (
            count(array_unique(array_map(md5_file(...), array_map($this->folder->path(...), $this->folder->names()))))
            > 1
        ) {
            throw new \RuntimeException("{$kind}: the file did not come back as it was sent");
        }
        printf("%-6s %10d %10.3f %10.3f %10.3f\n", $kind, $bytes, $deliver, $fetch, $curl);

        return $fetch / $curl;
    }

    private function transfer(FileServer $server, string $action, string $file): void
    {
        $place = $server->place('feed.bin', ['stableSeconds' => 0]);
        $status = Engine::run($this->database, [
            'options' => ['allowedHosts' => "127.0.0.1:{$server->daemon->port}"],
            'transfer' => ['action' => $action, 'place' => $place, 'secrets' => $server->environment, 'file' => $file],
        ]);
        if ($status !== 'finished') {
            throw new \RuntimeException($status);
        }
    }

    private static function curl(string $kind, FileServer $server, string $file): void
    {
        [$user, $url, $options] = match ($kind) {
            'ftp', 'ftps' => [
                'anonymous',
                "ftp://127.0.0.1:{$server->daemon->port}",
                $kind === 'ftps' ? ['--ssl-reqd'] : [],
            ],
            's3' => [
                $server->environment['FUJIN_SECRET_ID'],
                "{$server->login['endpoint']}/feeds",
                ['--aws-sigv4', 'aws:amz:us-east-1:s3', '--header', 'x-amz-content-sha256: UNSIGNED-PAYLOAD'],
            ],
            default => ['shop', $server->url, []],
        };
        $login = ['--insecure', '--noproxy', '*', '--user', "{$user}:" . FileServer::PASSWORD];
        (new Process(['curl', '-fsS', ...$login, ...$options, '-o', $file, "{$url}/feed.bin"]))->mustRun();
    }

    private function median(\Closure $work): float
    {
        $seconds = [];
        for ($run = 0; $run < $this->runs; ++$run) {
            $start = hrtime(as_number: true);
            $work();
            $seconds[] = (hrtime(as_number: true) - $start) / 1e9;
        }
        sort($seconds);

        return $seconds[intdiv($this->runs, num2: 2)];
    }
}
