<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Process\InputStream;
use Symfony\Component\Process\PhpExecutableFinder;
use Symfony\Component\Process\Process;

/**
 * The pipeline in several processes, which last for a run. They end with their input, so also with a killed run.
 *
 * @psalm-import-type Order from Pipeline
 * @psalm-import-type Answer from MediaStore
 */
final class Workers
{
    /** @var array<int, array{Process, InputStream}> */
    private array $workers = [];

    public function __construct(
        private readonly string $projectDirectory,
    ) {}

    /**
     * @param array<int, Order> $orders
     * @return array<int, Answer> with the same keys
     */
    public function save(array $orders, int $workers): array
    {
        $shares = array_chunk($orders, max(1, (int) ceil(count($orders) / $workers)), preserve_keys: true);
        foreach ($shares as $worker => $share) {
            $this->workers[$worker] ??= $this->start();
            [$process, $input] = $this->workers[$worker];
            $input->write(json_encode($share, JSON_THROW_ON_ERROR) . "\n");
            // Only a look at a process passes its input on.
            $process->isRunning();
        }

        return array_replace([], ...array_map($this->await(...), array_keys($shares)));
    }

    public function stop(): void
    {
        [$workers, $this->workers] = [$this->workers, []];
        foreach ($workers as [$process, $input]) {
            $input->close();
            $process->wait();
        }
    }

    /** @return array{Process, InputStream} */
    private function start(): array
    {
        $php = (new PhpExecutableFinder())->find(includeArgs: false);
        if ($php === false) {
            throw new ShuttleException(
                'the media mode "worker" finds no php command; set PHP_PATH, or use another mode',
            );
        }
        $input = new InputStream();
        $process = new Process(
            [$php, 'bin/console', WorkerCommand::NAME],
            $this->projectDirectory,
            input: $input,
            timeout: null,
        );
        $process->start();

        return [$process, $input];
    }

    /** @return array<int, Answer> */
    private function await(int $worker): array
    {
        $process = $this->workers[$worker][0];
        $match = [];
        while (preg_match('/^' . WorkerCommand::ANSWER . '(.*)\n/m', $process->getOutput(), $match) !== 1) {
            if (!$process->isRunning()) {
                throw new ShuttleException('a media worker has ended: ' . trim($process->getErrorOutput()));
            }
            usleep(2000);
        }
        $process->clearOutput();

        /** @var array<int, Answer> */
        return json_decode($match[1], associative: true, flags: JSON_THROW_ON_ERROR);
    }
}
