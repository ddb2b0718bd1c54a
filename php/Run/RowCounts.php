<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/**
 * @psalm-import-type Stored from CleanupCounts
 * @psalm-type Counts = array{total: int, processed: int, created: int, updated: int, unchanged: int, skipped: int, failed: int, empty: int, warnings: int, cleanup?: ?Stored, ...}
 */
final readonly class RowCounts
{
    public function __construct(
        public int $total = 0,
        public int $processed = 0,
        public int $created = 0,
        public int $updated = 0,
        public int $unchanged = 0,
        public int $failed = 0,
        public int $empty = 0,
        public int $warnings = 0,
        public int $skipped = 0,
        public ?CleanupCounts $cleanup = null,
    ) {}

    /** @param Counts $answer a progress or a report of the engine */
    public static function from(array $answer): self
    {
        return new self(
            $answer['total'],
            $answer['processed'],
            $answer['created'],
            $answer['updated'],
            $answer['unchanged'],
            $answer['failed'],
            $answer['empty'],
            $answer['warnings'],
            $answer['skipped'],
            CleanupCounts::from($answer['cleanup'] ?? null),
        );
    }

    /** With the next slice of the same file. Each slice reports the whole file's `total` and `empty`. */
    public function plus(self $slice): self
    {
        return new self(
            max($this->total, $slice->total),
            $this->processed + $slice->processed,
            $this->created + $slice->created,
            $this->updated + $slice->updated,
            $this->unchanged + $slice->unchanged,
            $this->failed + $slice->failed,
            max($this->empty, $slice->empty),
            $this->warnings + $slice->warnings,
            $this->skipped + $slice->skipped,
            $this->cleanup?->plus($slice->cleanup) ?? $slice->cleanup,
        );
    }

    /** Below 100, which only a finished job has. */
    public function percent(): int
    {
        return $this->total === 0 ? 0 : min(99, intdiv($this->processed * 100, $this->total));
    }

    /** Fujin's "success": the rows that changed something. */
    public function written(): int
    {
        return $this->created + $this->updated;
    }
}
