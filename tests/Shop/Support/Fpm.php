<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Wait;
use PHPUnit\Framework\Assert;
use Symfony\Component\Process\ExecutableFinder;
use Symfony\Component\Process\Process;

/** Serves the shop by PHP-FPM with PHP's default limits, on a socket of its own. */
final readonly class Fpm
{
    private Folder $folder;

    private Process $process;

    /** @param list<string> $phpOptions */
    public function __construct(
        private string $root,
        array $phpOptions,
    ) {
        $finder = new ExecutableFinder();
        $name = 'php-fpm' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION;
        $program = $finder->find($name, $finder->find('php-fpm'), ['/usr/sbin']);
        if ($program === null) {
            Assert::markTestSkipped('needs PHP-FPM; on Debian the package php-fpm');
        }
        $this->folder = new Folder();
        $configuration = $this->folder->write('fpm.conf', <<<INI
            error_log = {$this->folder->path('log')}
            [shop]
            listen = {$this->folder->path('socket')}
            pm = static
            pm.max_children = 2
            clear_env = no
            php_value[memory_limit] = 512M
            php_value[max_execution_time] = 30
            php_admin_value[upload_max_filesize] = 2M
            php_admin_value[post_max_size] = 8M
            INI);
        $options = ['--nodaemonize', '--allow-to-run-as-root', '--fpm-config', $configuration, ...$phpOptions];
        $this->process = new Process([$program, ...$options], timeout: null);
        $this->process->start();
        Wait::until('PHP-FPM listens', fn(): bool => file_exists($this->folder->path('socket')));
    }

    public function __destruct()
    {
        $this->process->stop();
    }

    /** @param array<string, string> $headers by their names in CGI */
    public function request(string $method, string $uri, array $headers, string $body): Reply
    {
        $variables = [
            'REQUEST_METHOD' => $method,
            'REQUEST_URI' => $uri,
            'QUERY_STRING' => (string) parse_url($uri, PHP_URL_QUERY),
            'SCRIPT_FILENAME' => "{$this->root}/public/index.php",
            'SCRIPT_NAME' => '/index.php',
            'SERVER_PROTOCOL' => 'HTTP/1.1',
            'HTTP_HOST' => '127.0.0.1',
            'REMOTE_ADDR' => '127.0.0.1',
            'CONTENT_LENGTH' => (string) strlen($body),
            ...$headers,
        ];
        $output = FastCgi::exchange($this->folder->path('socket'), $variables, $body);
        [$head, $content] = explode("\r\n\r\n", $output, limit: 2);

        return new Reply(preg_match('/^Status: (\d+)/m', $head, $match) === 1 ? (int) $match[1] : 200, $head, $content);
    }
}
