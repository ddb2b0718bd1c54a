<?php

declare(strict_types=1);

// The process behind ImageServer. Unlike PHP's own server, it keeps connections alive and delays many answers at once.

use Fujin\Shuttle\Tests\Support\Media\Images;

require __DIR__ . '/Images.php';

[, $folder, $delay] = $argv;
$context = stream_context_create(['socket' => ['backlog' => 512, 'tcp_nodelay' => true]]);
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $context);
$log = fopen("{$folder}/requests", mode: 'a');
echo stream_socket_get_name($listener, remote: false), "\n";

$respond = static function (string $target, string $head) use ($folder): string {
    $file = "{$folder}/" . md5($target);
    $body = match (true) {
        is_file($file) => file_get_contents($file),
        str_starts_with($target, '/any/') => Images::jpeg($target, bytes: 50_000),
        default => null,
    };
    $etag = '"' . crc32((string) $body) . '"';

    return match (true) {
        $body === null => "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n",
        stripos($head, "if-none-match: {$etag}") !== false => "HTTP/1.1 304 Not Modified\r\n\r\n",
        default => "HTTP/1.1 200 OK\r\nContent-Type: image/png\r\nETag: {$etag}\r\nContent-Length: "
            . strlen($body)
            . "\r\n\r\n{$body}",
    };
};

$clients = [];
$asked = [];
while (true) {
    $wait = $asked === [] ? 1.0 : max(0.0005, min(array_column($asked, 'due')) - microtime(true));
    [$readable, $none] = [[$listener, ...$clients], null];
    stream_select($readable, $none, $none, seconds: 0, microseconds: (int) ($wait * 999_999));
    foreach ($readable as $socket) {
        if ($socket === $listener) {
            $client = stream_socket_accept($listener);
            $clients[(int) $client] = $client;
            continue;
        }
        $head = (string) fread($socket, length: 8192);
        if ($head === '') {
            unset($clients[(int) $socket], $asked[(int) $socket]);
            continue;
        }
        $asked[(int) $socket] = [
            'target' => explode(' ', $head)[1],
            'head' => $head,
            'due' => microtime(true) + (float) $delay,
        ];
        fwrite($log, "{$asked[(int) $socket]['target']}\n");
    }
    clearstatcache();
    foreach ($asked as $id => ['target' => $target, 'head' => $head, 'due' => $due]) {
        if ($due > microtime(true) || is_file("{$folder}/held-" . md5($target))) {
            continue;
        }
        $response = $respond($target, $head);
        fwrite($clients[$id], $response);
        fwrite($log, str_contains($response, ' 304 Not') ? "not modified\n" : '');
        unset($asked[$id]);
    }
}
