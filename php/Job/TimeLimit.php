<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RowCounts;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Schema\Tables;

/** Cuts the hand-over short when a web request's time is up. What is left stays pending for the next request. */
final class TimeLimit implements RunObserver
{
    /** With Shopware's 20 seconds of polling before it, a slice still ends within PHP's usual 30. */
    public const WORKER_SECONDS = 8;

    public const INLINE_SECONDS = 20;

    /** Whether it was this limit that ended the run. */
    public bool $reached = false;

    private readonly float $deadline;

    /** @var ?list<string> the rows of pending work when the hand-over began */
    private ?array $owed = null;

    /** @param ?int $seconds null for no limit */
    public function __construct(
        private readonly Tables $tables,
        private readonly RunObserver $inner,
        private readonly ?int $seconds,
    ) {
        $this->deadline = microtime(true) + ($seconds ?? INF);
    }

    /** PHP's own limit counts the time of all the engine's threads, and would end the request in mid-batch. */
    public static function liftPhpsOwn(): void
    {
        if (function_exists('set_time_limit')) {
            set_time_limit(0);
        }
        ignore_user_abort(enable: true);
    }

    #[\Override]
    public function progress(Phase $phase, int $done, int $total, ?RowCounts $rows = null): void
    {
        if ($phase === Phase::HandingOver && $this->seconds !== null) {
            $this->owed ??= $this->pendingRows();
        }
        $this->inner->progress($phase, $done, $total, $rows);
    }

    #[\Override]
    public function log(LogEntry $entry): void
    {
        $this->inner->log($entry);
    }

    #[\Override]
    public function wantsStop(): bool
    {
        if ($this->inner->wantsStop()) {
            $this->reached = false;

            return true;
        }
        return $this->reached = $this->isOver();
    }

    /** Not before a row is done, or one that takes longer than the limit would start over for ever. */
    private function isOver(): bool
    {
        return (
            $this->owed !== null
            && microtime(true) >= $this->deadline
            && array_diff($this->owed, $this->pendingRows()) !== []
        );
    }

    /** @return list<string> */
    private function pendingRows(): array
    {
        return $this->tables->column('SELECT HEX(id) FROM fujin_pending_work');
    }
}
