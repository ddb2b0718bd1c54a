<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Symfony\Component\Process\Process;

/** Runs `bin/console fujin:shuttle:run` as a user would. */
final readonly class Console
{
    /** @param array<string, string> $environment with at least DATABASE_URL */
    public function __construct(
        private array $environment,
    ) {}

    /** @param array<string, string> $environment */
    public function with(array $environment): self
    {
        return new self($environment + $this->environment);
    }

    public function start(string ...$arguments): Process
    {
        $command = [Project::path('bin/console'), 'fujin:shuttle:run', ...$arguments];
        $process = new Process($command, env: $this->environment, timeout: Wait::LIMIT_SECONDS);
        $process->start();

        return $process;
    }

    public function run(string ...$arguments): Result
    {
        return new Result($this->start('--json', ...$arguments));
    }
}
