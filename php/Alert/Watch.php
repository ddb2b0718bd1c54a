<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Alert;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/** Finds what nobody has raised an alert for: at the end of a job, and at each tick. */
final readonly class Watch
{
    private const MINUTES_WITHOUT_WORKER = 15;

    private const MINUTES_WITHOUT_PROGRESS = 30;

    public function __construct(
        private Tables $tables,
        private JobStore $jobs,
        private Alerts $alerts,
        private Arrivals $arrivals,
    ) {}

    public function after(Job $ended): void
    {
        $this->arrivals->note($ended);
        try {
            $this->alerts->aboutEnd($ended);
        } catch (\Throwable) {
            // The job's own outcome must reach its caller. The next tick tries again, and reports a failure.
            return;
        }
    }

    public function look(): void
    {
        $failed = array_map($this->jobs->find(...), $this->unreportedFailures());
        array_map($this->alerts->aboutEnd(...), array_filter($failed));
        array_map($this->lookAt(...), $this->jobs->active());
        $this->arrivals->reportOverdue();
        $this->alerts->forgetOld();
    }

    /** @return list<string> jobs whose worker died just after their end, or whose alert failed */
    private function unreportedFailures(): array
    {
        return $this->tables->column(
            'SELECT LOWER(HEX(j.id)) FROM fujin_job j LEFT JOIN fujin_alert a ON a.occasion = '
            . Alerts::END_SQL
            . " WHERE j.status = 'error' AND j.finished_at > UTC_TIMESTAMP(3) - INTERVAL 1 DAY AND a.occasion IS NULL
                AND JSON_UNQUOTE(JSON_EXTRACT(j.stats, '$.plan.dryRun')) = 'false' ORDER BY j.finished_at",
        );
    }

    private function lookAt(Job $job): void
    {
        [$seconds, $minutes, $trouble] = $job->isWaiting()
            ? [$job->isQueued() ? $job->silentSeconds : 0, self::MINUTES_WITHOUT_WORKER, 'no worker has taken the job']
            : [$this->secondsWithoutProgress($job), self::MINUTES_WITHOUT_PROGRESS, 'the job has made no progress'];
        if ($seconds >= ($minutes * 60)) {
            $message = "{$trouble} for {$minutes} minutes";
            $this->alerts->about($job, "stall {$job->id} {$job->status->value}", AlertKind::Stalled, $message);
        }
    }

    private function secondsWithoutProgress(Job $job): int
    {
        $row = $job->row;
        $state = [$row->text('lock_token'), $row->text('phase'), $row->int('processed'), $job->stats['phaseDone'] ?? 0];

        return $this->alerts->unchangedFor("progress {$job->id}", StoredRow::json($state));
    }
}
