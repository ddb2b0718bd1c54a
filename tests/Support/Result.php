<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** The end of a run that was started with `--json`. */
final readonly class Result
{
    public const CLEAN = 0;
    public const FAILED = 1;
    public const BAD_ROWS = 2;
    public const ALREADY_RUNNING = 3;

    /** Standard output and standard error. */
    public string $output;

    /** @var array<array-key, mixed> */
    private array $json;

    public function __construct(
        private Process $process,
    ) {
        $process->wait();
        $this->output = $process->getOutput() . $process->getErrorOutput();
        try {
            $this->json = Json::decode($process->getOutput() === '' ? 'nothing' : $process->getOutput());
        } catch (\JsonException) {
            Assert::fail("Standard output is not one JSON object:\n{$this->output}");
        }
    }

    public function expect(int $exitCode): self
    {
        Assert::assertSame($exitCode, $this->process->getExitCode(), $this->output);

        return $this;
    }

    public function get(string $key): mixed
    {
        return $this->json[$key];
    }

    /** @return array<string, mixed> the numbers of rows by outcome, without zeros */
    public function counts(): array
    {
        $outcomes = ['created', 'updated', 'unchanged', 'skipped', 'failed'];

        return array_filter(array_combine($outcomes, array_map($this->get(...), $outcomes)));
    }

    /** @return array<int, string> messages by row */
    public function errors(): array
    {
        return array_column($this->json['errors'], 'message', 'row');
    }

    /** @return list<string> */
    public function warnings(): array
    {
        $warnings = array_filter($this->json['log'], static fn(array $entry): bool => $entry['level'] === 'WARNING');

        return array_column($warnings, 'message');
    }

    public function onlyWarning(): string
    {
        Assert::assertCount(1, $this->warnings(), $this->output);

        return $this->warnings()[0];
    }

    /** Expects the run to have failed as a whole, with one line that names all of these. */
    public function expectFailure(string ...$fragments): self
    {
        $this->expect(self::FAILED);
        Assert::assertSame('error', $this->get('status'));
        Assert::assertSame("error: {$this->json['error']}", trim($this->lastErrorLine()));
        foreach ($fragments as $fragment) {
            Assert::assertStringContainsString($fragment, $this->json['error']);
        }

        return $this;
    }

    private function lastErrorLine(): string
    {
        return (string) strrchr("\n" . trim($this->process->getErrorOutput()), needle: "\n");
    }
}
