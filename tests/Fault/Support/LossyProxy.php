<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Fault\Support;

use Fujin\Shuttle\Tests\Support\Database;
use Symfony\Component\Process\Process;

/** Stands between a run and its database on a loopback port, and can cut a connection in place of the answer to a commit. */
final class LossyProxy
{
    public readonly string $url;

    /** @var resource */
    private $listener;

    /** @var array<int, resource> by the id of the other end */
    private array $peers = [];

    /** @var array<int, true> the ids of the server's ends whose next answer gets lost */
    private array $doomed = [];

    public function __construct(
        private readonly Database $database,
    ) {
        $this->listener = stream_socket_server('tcp://127.0.0.1:0', context: self::withoutDelay());
        $address = (string) stream_socket_get_name($this->listener, remote: false);
        $this->url = str_replace("{$database->server->host}:{$database->server->port}", $address, $database->url());
    }

    /**
     * @param \Closure(): bool $losesAnswer asked for each commit
     * @return int how many answers got lost
     */
    public function serve(Process $run, \Closure $losesAnswer): int
    {
        $lost = 0;
        while ($run->isRunning()) {
            $run->checkTimeout();
            [$ready, $none] = [[$this->listener, ...$this->peers], null];
            stream_select($ready, $none, $none, seconds: 0, microseconds: 20_000);
            foreach (array_filter($ready, is_resource(...)) as $end) {
                $lost += $end === $this->listener ? $this->accept() : $this->pass($end, $losesAnswer);
            }
        }
        array_map(fclose(...), $this->peers);

        return $lost;
    }

    private function accept(): int
    {
        $client = stream_socket_accept($this->listener);
        $server = $this->database->server;
        $upstream = stream_socket_client("tcp://{$server->host}:{$server->port}", context: self::withoutDelay());
        $this->peers += [(int) $client => $upstream, (int) $upstream => $client];

        return 0;
    }

    /**
     * @param resource $end
     * @param \Closure(): bool $losesAnswer
     */
    private function pass($end, \Closure $losesAnswer): int
    {
        $peer = $this->peers[(int) $end] ?? null;
        if ($peer === null) {
            return 0;
        }
        $bytes = (string) stream_socket_recvfrom($end, length: 1 << 16);
        $isLost = array_key_exists((int) $end, $this->doomed);
        if ($bytes === '' || $isLost) {
            unset($this->peers[(int) $end], $this->peers[(int) $peer]);
            array_map(fclose(...), [$end, $peer]);

            return (int) $isLost;
        }
        if (str_ends_with($bytes, "\x03COMMIT") && $losesAnswer()) {
            $this->doomed[(int) $peer] = true;
        }
        fwrite($peer, $bytes);

        return 0;
    }

    /** @return resource */
    private static function withoutDelay()
    {
        return stream_context_create(['socket' => ['tcp_nodelay' => true]]);
    }
}
