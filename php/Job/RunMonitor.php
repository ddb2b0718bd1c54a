<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Doctrine\DBAL\Exception\DriverException;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RowCounts;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Schema\StoredRow;

/** Mirrors a run in its job's row. One throttled heartbeat writes the progress and the log, and looks for a stop. */
final class RunMonitor implements RunObserver
{
    private const SECONDS_BETWEEN_BEATS = 0.5;

    private float $beatAt = 0.0;

    /** Null once the job has been taken from this worker. */
    private ?JobStatus $status = JobStatus::Running;

    private bool $isLimited = false;

    private Phase $phase;

    /** @var array<string, mixed> */
    private array $stats;

    private RowCounts $rows;

    private readonly Speedometer $speedometer;

    /** @param RunObserver $caller sees the run too, and can stop it */
    public function __construct(
        private readonly Job $job,
        private readonly Tenure $tenure,
        private readonly LogBuffer $log,
        private readonly RunObserver $caller,
    ) {
        $this->phase = Phase::tryFrom((string) $job->row->text('phase')) ?? Phase::Resolving;
        $this->stats = $job->stats;
        $this->rows = new RowCounts();
        $this->speedometer = new Speedometer();
    }

    #[\Override]
    public function progress(Phase $phase, int $done, int $total, ?RowCounts $rows = null): void
    {
        $this->caller->progress($phase, $done, $total, $rows);
        $this->phase = $phase === Phase::HandingOver ? Phase::Reindexing : $phase;
        $this->speedometer->note($phase, $done, microtime(true));
        $this->stats = [
            ...$this->stats,
            'phaseDone' => $done,
            'phaseTotal' => $total,
            'rate' => $this->speedometer->rate,
        ];
        // A full reindex is another run of the engine, which counts other things.
        if ($rows !== null && $this->phase !== Phase::Reindexing) {
            $this->count($rows);
        }
        $this->beatIfDue();
    }

    #[\Override]
    public function log(LogEntry $entry): void
    {
        $this->caller->log($entry);
        $this->log->add($entry);
    }

    #[\Override]
    public function wantsStop(): bool
    {
        $this->beatIfDue();

        return $this->status !== JobStatus::Running || $this->caller->wantsStop();
    }

    /** @param array<string, mixed> $stats to store at once, for later slices and for a resume */
    public function keep(array $stats): void
    {
        $this->stats = [...$this->stats, ...$stats];
        $this->beat();
    }

    /** Stores the outcome of this worker's part. */
    public function record(RunResult $result, Cursor $next): void
    {
        // A run that ends by an exception has no report, but may have written.
        $this->count($result->report->counts);
        $this->isLimited = $result->report->limited;
        $reason = $result->reason === null ? null : JobLog::storable($result->reason);
        $this->stats = [...$this->stats, 'cursor' => $next, 'error' => $reason, 'errorCode' => $result->errorCode()];
        // Only the first slice judges the file.
        if ($this->job->cursor()->start === 0) {
            $this->stats['limits'] = array_map(get_object_vars(...), $result->report->limits);
            $this->stats['changes'] = $result->report->changes;
        }
        $plan = $this->job->plan?->stored;
        if ($plan !== null && $plan['export'] !== null) {
            $this->stats['exported'] = Cursor::stateOf($plan['file']);
        }
        if ($reason !== null) {
            $this->log->addFailure($reason);
        }
        $this->beat();
    }

    private function count(RowCounts $rows): void
    {
        $this->rows = $rows->processed >= $this->rows->processed ? $rows : $this->rows;
    }

    private function beatIfDue(): void
    {
        if ((microtime(true) - $this->beatAt) < self::SECONDS_BETWEEN_BEATS) {
            return;
        }
        try {
            $this->beat();
        } catch (DriverException) {
            // The engine retries lost connections, and decides when to give up.
            $this->beatAt = microtime(true);
        }
    }

    private function beat(): void
    {
        $counts = $this->job->counts()->plus($this->rows);
        // Not among the counts of rows, which a resume starts anew.
        $stats = [...Job::statsOf($counts), ...array_filter(['cleanup' => $counts->cleanup])];
        $stats['warnings'] = max(0, $counts->warnings - $this->log->repeatedWarnings);
        $this->status = $this->tenure->beat([
            'phase' => $this->phase->value,
            'total' => $counts->total,
            'processed' => $counts->processed,
            'progress' => $this->isLimited ? 0 : $counts->percent(),
            'stats' => StoredRow::json([...$this->stats, ...$stats]),
        ]);
        if ($this->status !== null) {
            $this->log->flush();
        }
        $this->beatAt = microtime(true);
    }
}
