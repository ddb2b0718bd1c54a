<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Media;

use Fujin\Shuttle\Tests\Support\Folder;
use Fujin\Shuttle\Tests\Support\Wait;
use Symfony\Component\Process\Process;

/** On a loopback port. It calls everything a PNG, and has a JPEG of 50 kB for each path below /any/. */
final readonly class ImageServer
{
    public string $host;

    private Folder $folder;

    private Process $process;

    public function __construct(float $delaySeconds = 0)
    {
        $this->folder = new Folder();
        $script = [__DIR__ . '/serve-images.php', $this->folder->path(''), (string) $delaySeconds];
        $this->process = new Process([PHP_BINARY, '-derror_reporting=' . E_ERROR, ...$script], timeout: null);
        $this->process->start();
        Wait::until('the image server starts', fn(): bool => str_contains($this->process->getOutput(), "\n"));
        $this->host = trim($this->process->getOutput());
    }

    public function __destruct()
    {
        $this->process->stop(timeout: 0);
    }

    public function url(string $target): string
    {
        return "http://{$this->host}{$target}";
    }

    /** @return string the URL */
    public function put(string $target, ?string $bytes = null): string
    {
        $this->folder->write(md5($target), $bytes ?? Images::jpeg($target));

        return $this->url($target);
    }

    /** Leaves requests for it unanswered until `release()`. */
    public function hold(string $target): string
    {
        $this->folder->write('held-' . md5($target), content: '');

        return $this->put($target);
    }

    public function release(string $target): void
    {
        unlink($this->folder->path('held-' . md5($target)));
    }

    public function awaitRequest(string $target): void
    {
        Wait::until("{$target} is requested", fn(): bool => in_array($target, $this->requests(), strict: true));
    }

    /** @return list<string> the targets since the last call, sorted, and `not modified` for each such answer */
    public function takeRequests(): array
    {
        $requests = $this->requests();
        file_put_contents($this->folder->path('requests'), data: '');
        sort($requests);

        return $requests;
    }

    /** @return list<string> */
    private function requests(): array
    {
        return file($this->folder->path('requests'), FILE_IGNORE_NEW_LINES);
    }
}
