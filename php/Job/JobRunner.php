<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Push\Body;
use Fujin\Shuttle\Remote\Backlog;
use Fujin\Shuttle\Remote\Transfers;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\Run\Unobserved;
use Fujin\Shuttle\Schema\Tables;

/** Runs a job that waits: for the Run button, for a queue worker and for the console alike. */
final readonly class JobRunner
{
    public function __construct(
        private Tables $tables,
        private Workplace $workplace,
        private JobStore $jobs,
        private JobLog $log,
        private Slices $slices,
        private Queue $queue,
        private Housekeeping $housekeeping,
        private Resumption $resumption,
        private Transfers $transfers,
        private Backlog $backlog,
    ) {}

    /**
     * @param ?int $seconds for a web request, which takes a slice and queues the rest
     * @return ?RunResult of this call's part; null if the job does not wait
     */
    public function run(string $jobId, ?int $seconds = null, RunObserver $caller = new Unobserved()): ?RunResult
    {
        $waits = $this->jobs->find($jobId)?->isWaiting() === true;
        $tenure = $waits ? Tenure::take($this->tables, $this->workplace, $jobId) : null;
        if ($tenure === null) {
            // A message comes again when its worker has died.
            $this->housekeeping->reap();

            return null;
        }
        TimeLimit::liftPhpsOwn();
        try {
            $result = $this->work($tenure, $seconds, $caller);
        } finally {
            $tenure->release();
        }

        $job = $this->jobs->get($jobId);
        $job->status->isActive() ? $this->queue->sendJob($jobId) : $this->housekeeping->after($job);
        $this->backlog->after($job);

        return $result->trackedAs($job);
    }

    private function work(Tenure $tenure, ?int $seconds, RunObserver $caller): RunResult
    {
        // Read under the tenure, since another slice may have run a moment ago.
        $job = $this->resumption->rewound($this->jobs->get($tenure->jobId));
        $monitor = new RunMonitor($job, $tenure, new LogBuffer($this->log, $job->id), $caller);
        try {
            $slice = fn(): array => $this->slices->runNext($job, $tenure->token, $monitor, $seconds);
            [$result, $next] = $this->transfers->around($job, $monitor, $seconds, $slice);
            Body::refuseIfRunTogether($job, $result);
        } catch (\Throwable $failure) {
            [$result, $next] = [RunResult::of($failure), null];
        }
        $monitor->record($result, $next ?? $job->cursor());
        $next !== null
            ? $tenure->pause()
            : $tenure->end(match ($result->status) {
                RunStatus::Finished => JobStatus::Finished,
                RunStatus::Stopped => JobStatus::Stopped,
                RunStatus::NoNewFile => JobStatus::NoNewFile,
                RunStatus::Error, RunStatus::AlreadyRunning => JobStatus::Error,
            });

        return $result;
    }
}
