<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\CleanupCounts;
use Fujin\Shuttle\Run\RowCounts;
use Fujin\Shuttle\Schema\StoredRow;

/**
 * A row of `fujin_job`. Beside the counts, `stats` holds the plan and the cursor, so that the table stays Fujin's.
 *
 * @psalm-import-type Stored from Plan
 * @psalm-type Stats = array{success?: int, created?: int, updated?: int, noChange?: int, no_change?: int, skipped?: int, errors?: int, warnings?: int, empty?: int, cleanup?: array{deactivated: int, reactivated: int, deleted: int}, error?: ?string, errorCode?: ?string, changes?: ?list<array<string, mixed>>, limits?: list<array<string, int|string>>, exported?: string, fetched?: array{name: string, version: string, more: int, endsLine: ?bool}, phaseDone?: int, phaseTotal?: int, rate?: int|float|null, hasWritten?: true, pausedSeconds?: int|float, undoneBy?: string, plan?: Stored, cursor?: array{start: ?int, rows: int, source: ?string}}
 */
final readonly class Job
{
    public const WORKER_DIED = 'the job\'s worker died or stopped answering; what it wrote stays, and another run finishes the rest';

    public string $id;

    public ?string $profileId;

    public JobStatus $status;

    /** @var Stats */
    public array $stats;

    /** Null in a job that the original Fujin Shuttle has left. */
    public ?Plan $plan;

    /** The job that this one takes back. */
    public ?string $undoes;

    /** The latest job that set out to take this one back. */
    public ?string $undoneBy;

    /** Since the last heartbeat, or else since it was created. */
    public float $silentSeconds;

    public function __construct(
        public StoredRow $row,
    ) {
        $this->id = (string) $row->text('hex');
        $this->profileId = $row->text('profile');
        $this->status = JobStatus::tryFrom((string) $row->text('status')) ?? JobStatus::Error;
        /** @var Stats $stats */
        $stats = $row->object('stats');
        $this->stats = $stats;
        $plan = $stats['plan'] ?? null;
        $this->plan = $plan === null ? null : new Plan($plan);
        $this->undoes = $plan['undoes'] ?? null;
        $this->undoneBy = $stats['undoneBy'] ?? null;
        $this->silentSeconds = (float) $row->seconds('silence');
    }

    /** Without a worker: in its profile's line, before its first slice, or between two. */
    public function isWaiting(): bool
    {
        return $this->status->isActive() && $this->plan !== null && $this->row->text('lock_token') === null;
    }

    /** Only a worker is missing. */
    public function isQueued(): bool
    {
        return $this->isWaiting() && $this->status !== JobStatus::Waiting;
    }

    public function wasResumed(): bool
    {
        return array_key_exists('pausedSeconds', $this->stats);
    }

    /** Whether it had committed a batch when it was last resumed. */
    public function hasWrittenBefore(): bool
    {
        return array_key_exists('hasWritten', $this->stats);
    }

    public function cursor(): Cursor
    {
        return new Cursor(...$this->stats['cursor'] ?? []);
    }

    public function counts(): RowCounts
    {
        $stats = $this->stats + ['noChange' => $this->stats['no_change'] ?? 0];
        $count = static fn(string $name): int => (int) ($stats[$name] ?? 0);

        return new RowCounts(
            $this->row->int('total'),
            $this->row->int('processed'),
            ...array_map($count, ['created', 'updated', 'noChange', 'errors', 'empty', 'warnings', 'skipped']),
            cleanup: CleanupCounts::from($this->stats['cleanup'] ?? null),
        );
    }

    /** @return array<string, int> by Fujin's names */
    public static function statsOf(RowCounts $counts): array
    {
        return [
            'success' => $counts->written(),
            'created' => $counts->created,
            'updated' => $counts->updated,
            'noChange' => $counts->unchanged,
            'skipped' => $counts->skipped,
            'errors' => $counts->failed,
            'warnings' => $counts->warnings,
            'empty' => $counts->empty,
        ];
    }
}
