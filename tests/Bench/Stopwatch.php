<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Server;

/** Runs a shell command against a database, once the server is at rest. */
final class Stopwatch
{
    private const LONGEST_SETTLING_SECONDS = 120;

    private const WRITE_STATEMENTS = [
        'Com_insert',
        'Com_insert_select',
        'Com_replace',
        'Com_replace_select',
        'Com_update',
        'Com_update_multi',
        'Com_delete',
        'Com_delete_multi',
        'Com_load',
    ];

    public static function measure(string $command, Database $database): Measurement
    {
        self::settle($database->server);
        $writesBefore = $database->server->counter(...self::WRITE_STATEMENTS);
        $environment = ['DATABASE_URL' => $database->url()] + getenv();
        $output = tmpfile();
        $pipes = [];
        $usage = [];
        $status = 0;

        $start = hrtime(as_number: true);
        $process = proc_open($command, [['file', '/dev/null', 'r'], $output, STDERR], $pipes, env_vars: $environment);
        // Unlike proc_close(), this tells what the process and its children used.
        pcntl_waitpid(proc_get_status($process)['pid'], $status, flags: 0, resource_usage: $usage);
        $seconds = (hrtime(as_number: true) - $start) / 1e9;

        if ($status !== 0) {
            rewind($output);
            throw new \RuntimeException("This command failed: {$command}\n" . stream_get_contents($output));
        }
        $microseconds = $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];

        return new Measurement(
            $seconds,
            $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] + ($microseconds / 1e6),
            $usage['ru_maxrss'] / 1024,
            $database->server->counter(...self::WRITE_STATEMENTS) - $writesBefore,
        );
    }

    /** InnoDB goes on purging and flushing after a load, which would be charged to the next command. */
    public static function settle(Server $server): void
    {
        $before = null;
        for ($waited = 0; $waited < self::LONGEST_SETTLING_SECONDS; ++$waited) {
            $now = $server->counter('Innodb_data_written', 'Innodb_buffer_pool_read_requests');
            if ($now === $before) {
                return;
            }
            $before = $now;
            sleep(1);
        }
        fwrite(STDERR, data: "The server does not come to rest; is something else using it?\n");
    }
}
