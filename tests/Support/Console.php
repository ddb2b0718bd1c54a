<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** Runs `bin/console` as a user would: the import, unless another command is named. */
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
        return $this->startCommand('run', ...$arguments);
    }

    /** @param string $name what follows `fujin:shuttle:` */
    public function startCommand(string $name, string ...$arguments): Process
    {
        $command = [Project::path('bin/console'), "fujin:shuttle:{$name}", ...$arguments];
        $process = new Process($command, env: $this->environment, timeout: Wait::LIMIT_SECONDS);
        $process->start();

        return $process;
    }

    /** The standard output of a command that must succeed. */
    public function output(string $name, string ...$arguments): string
    {
        $process = $this->startCommand($name, ...$arguments);
        Assert::assertSame(Result::CLEAN, $process->wait(), $process->getErrorOutput());

        return $process->getOutput();
    }

    public function run(string ...$arguments): Result
    {
        return new Result($this->start('--json', ...$arguments));
    }
}
