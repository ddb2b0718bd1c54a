<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/**
 * Of products, not of rows.
 *
 * @psalm-type Stored = array{deactivated: int, reactivated: int, deleted: int}
 */
final readonly class CleanupCounts
{
    public function __construct(
        public int $deactivated = 0,
        public int $reactivated = 0,
        public int $deleted = 0,
    ) {}

    /** @param ?Stored $counts null for a run without a feed */
    public static function from(?array $counts): ?self
    {
        return $counts === null ? null : new self(...$counts);
    }

    public function plus(?self $more): self
    {
        return new self(
            $this->deactivated + ($more->deactivated ?? 0),
            $this->reactivated + ($more->reactivated ?? 0),
            $this->deleted + ($more->deleted ?? 0),
        );
    }

    public function line(): string
    {
        return "Cleanup: {$this->deactivated} deactivated, {$this->reactivated} active again, {$this->deleted} deleted";
    }
}
