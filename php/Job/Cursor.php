<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\RunResult;

/** Where a job goes on. A worker in a web request takes a slice of the file, and queues the job again. */
final readonly class Cursor
{
    private const FEWEST_ROWS = 2000;

    /** A slice of unchanged rows is many times quicker than the next one may be. */
    private const MOST_ROWS = 20_000;

    private const SECONDS_OF_WRITING = 4;

    private const ALL_ROWS = 2_000_000_000;

    /**
     * @param ?int $start the engine's position; null once all rows are done, and only the hand-over is left
     * @param ?string $source the file's state when the first slice began
     */
    public function __construct(
        public ?int $start = 0,
        public int $rows = self::FEWEST_ROWS,
        public ?string $source = null,
    ) {}

    public static function wholeFile(): self
    {
        return new self(rows: self::ALL_ROWS);
    }

    public static function stateOf(string $file): string
    {
        clearstatcache(clear_realpath_cache: true);

        return is_file($file) ? implode('-', [(int) filesize($file), (int) filemtime($file)]) : '';
    }

    /** @return ?array{start: int, rows: int, seconds: ?int} null for the whole file */
    public function slice(?int $seconds): ?array
    {
        $rows = $seconds === null ? self::ALL_ROWS : $this->rows;

        return (
            $this->start === 0 && $seconds === null
                ? null
                : ['start' => (int) $this->start, 'rows' => $rows, 'seconds' => $seconds]
        );
    }

    public function after(RunResult $slice, string $source): self
    {
        // Each slice reads the whole file, however few rows it takes.
        $seconds = max(0.001, array_sum(array_diff_key($slice->report->stages, ['open' => 0, 'read' => 0])));
        $rows = (int) (($slice->report->counts->processed * self::SECONDS_OF_WRITING) / $seconds);

        return new self($slice->report->next, max(self::FEWEST_ROWS, min($rows, self::MOST_ROWS)), $source);
    }
}
