<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;

/** A workload that is put together from its parts. */
final readonly class Job implements Workload
{
    /**
     * @param list<string> $arguments
     * @param \Closure(Database): int $done counts the rows that the last command has dealt with
     */
    private function __construct(
        private string $file,
        private int $rows,
        private array $arguments,
        private \Closure $done,
    ) {}

    /** @param \Closure(Database): int $imported */
    public static function import(string $type, string $file, int $rows, \Closure $imported): self
    {
        return new self($file, $rows, ['fujin:shuttle:run', $file, "--type={$type}", '--reindex=none'], $imported);
    }

    /** @param \Closure(Database): int $imported */
    public static function indexedImport(string $file, int $rows, \Closure $imported): self
    {
        return new self($file, $rows, ['fujin:shuttle:run', $file], $imported);
    }

    /** @param \Closure(Database): int $exported */
    public static function export(string $type, string $file, int $rows, \Closure $exported): self
    {
        return new self($file, $rows, ['fujin:shuttle:export', $file, "--type={$type}", '--locales=de-DE'], $exported);
    }

    /**
     * @param list<string> $options
     * @param ?\Closure(Database): int $done where they change what shows that a row is done
     */
    public function with(array $options, ?\Closure $done = null): self
    {
        return new self($this->file, $this->rows, [...$this->arguments, ...$options], $done ?? $this->done);
    }

    public function file(): string
    {
        return $this->file;
    }

    public function rows(): int
    {
        return $this->rows;
    }

    public function arguments(): array
    {
        return $this->arguments;
    }

    public function verify(Database $database): array
    {
        $done = ($this->done)($database);
        if ($done !== $this->rows) {
            throw new \RuntimeException(implode(' ', $this->arguments) . ": {$done} of {$this->rows} rows are done");
        }

        return [];
    }
}
