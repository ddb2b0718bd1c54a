<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** Serves the shop on a loopback port, with the HTTP cache on, whatever domain it believes itself to have. */
final readonly class WebServer
{
    private Process $process;

    private string $address;

    /**
     * @param list<string> $phpOptions
     * @param array<string, string> $environment
     */
    public function __construct(string $root, array $phpOptions = [], int $workers = 1, array $environment = [])
    {
        $probe = stream_socket_server('tcp://127.0.0.1:0');
        $this->address = (string) stream_socket_get_name($probe, remote: false);
        fclose($probe);

        $settings = ['opcache.enable_cli=1', 'opcache.revalidate_freq=0', 'variables_order=EGPCS', 'memory_limit=1G'];
        $this->process = new Process(
            [
                PHP_BINARY,
                ...$phpOptions,
                ...preg_filter('/^/', replacement: '-d', subject: $settings),
                '-q',
                '-S',
                $this->address,
                '-t',
                'public',
                __DIR__ . '/router.php',
            ],
            $root,
            [
                'SHOPWARE_HTTP_CACHE_ENABLED' => '1',
                'PHP_CLI_SERVER_WORKERS' => $workers > 1 ? $workers : false,
                ...$environment,
            ],
            timeout: null,
        );
        $this->process->start();
        Wait::until('the web server starts', fn(): bool => str_contains($this->process->getErrorOutput(), 'started'));
    }

    /** The workers would outlive their parent. */
    public function __destruct()
    {
        $parent = $this->process->getPid();
        $workers = $parent === null ? '' : (string) file_get_contents("/proc/{$parent}/task/{$parent}/children");
        foreach (array_filter(explode(' ', $workers)) as $worker) {
            posix_kill((int) $worker, SIGKILL);
        }
    }

    public function url(): string
    {
        return "http://{$this->address}";
    }

    /**
     * @param list<string> $headers
     * @return array{string, ?string, list<string>} the body, the path that it redirects to, and the headers
     */
    public function request(string $method, string $path, array $headers, string $body = ''): array
    {
        $options = ['method' => $method, 'header' => $headers, 'content' => $body, 'timeout' => 120];
        $context = stream_context_create(['http' => [...$options, 'follow_location' => 0, 'ignore_errors' => true]]);
        $stream = fopen($this->url() . $path, mode: 'r', context: $context);
        $responseHeaders = stream_get_meta_data($stream)['wrapper_data'];
        $content = (string) stream_get_contents($stream);
        if (preg_match('/ [23]\d\d /', $responseHeaders[0]) !== 1) {
            throw new \RuntimeException(
                "{$method} {$path}: {$responseHeaders[0]}\n" . substr($content, offset: 0, length: 2000),
            );
        }
        $location = preg_filter('~^Location: (?:https?://[^/]+)?~i', replacement: '', subject: $responseHeaders);

        return [$content, array_values($location)[0] ?? null, $responseHeaders];
    }
}
