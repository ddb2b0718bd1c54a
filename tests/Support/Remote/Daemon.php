<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Remote;

use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Wait;
use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** A program of `bin/servers` on a loopback port, with a folder of its own. Both go with this object. */
final class Daemon
{
    private static ?string $programs = null;

    public readonly string $home;

    public readonly int $port;

    /** @var array<string, string> */
    public array $environment = [];

    /** @var list<string> what the program leaves outside its folder */
    public array $litter = [];

    private ?Process $process = null;

    public function __construct(
        private readonly string $name,
    ) {
        if (!self::isAvailable($name)) {
            Assert::markTestSkipped("bin/servers cannot fetch {$name} here");
        }
        $this->home = sys_get_temp_dir() . '/fujin-server-' . bin2hex(random_bytes(4));
        $this->port = self::freePort();
        mkdir("{$this->home}/files", recursive: true);
    }

    public function __destruct()
    {
        $this->stop();
        (new Process(['rm', '-rf', $this->home, ...$this->litter]))->mustRun();
    }

    public static function isAvailable(string $name): bool
    {
        self::$programs ??= trim((new Process([Project::path('bin/servers')], timeout: null))->mustRun()->getOutput());

        return is_file(self::$programs . "/{$name}");
    }

    /** @return array{int, int} user and group. Root leaves the servers to nobody, who can harm nothing. */
    public static function account(): array
    {
        return posix_geteuid() === 0 ? [65_534, 65_534] : [posix_geteuid(), posix_getegid()];
    }

    public static function freePort(): int
    {
        $probe = stream_socket_server('tcp://127.0.0.1:0');

        return (int) explode(':', (string) stream_socket_get_name($probe, remote: false))[1];
    }

    public function write(string $name, string $content): string
    {
        file_put_contents("{$this->home}/{$name}", $content);

        return "{$this->home}/{$name}";
    }

    public function run(string ...$command): string
    {
        return (new Process($command, $this->home))->mustRun()->getOutput();
    }

    public function start(string ...$arguments): void
    {
        // That account may not see into the cache.
        $this->run('cp', self::$programs . "/{$this->name}", '.');
        [$uid, $gid] = self::account();
        $this->run('chown', '-R', "{$uid}:{$gid}", '.');
        $unprivileged = posix_geteuid() === 0 ? ['setpriv', "--reuid={$uid}", "--regid={$gid}", '--clear-groups'] : [];
        $command = [...$unprivileged, "{$this->home}/{$this->name}", ...$arguments];
        $this->process = new Process(
            $command,
            $this->home,
            ['HOME' => $this->home, ...$this->environment],
            timeout: null,
        );
        $this->process->start();
        Wait::until("{$this->name} starts", function (): bool {
            if (!$this->process->isRunning()) {
                Assert::fail($this->process->getErrorOutput() . $this->process->getOutput());
            }

            return str_contains(
                (string) file_get_contents('/proc/net/tcp'),
                sprintf('0100007F:%04X 00000000:0000 0A', $this->port),
            );
        });
    }

    public function stop(): void
    {
        $this->process?->stop(timeout: 0);
    }
}
