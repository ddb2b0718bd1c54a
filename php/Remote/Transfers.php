<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Job\Cursor;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\RunMonitor;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

/**
 * What a source or a target adds before and after a job's own work.
 *
 * @psalm-type Work = \Closure(): array{RunResult, ?Cursor}
 */
final readonly class Transfers
{
    public function __construct(
        private Courier $courier,
        private Intake $intake,
    ) {}

    /**
     * @param ?int $seconds for a web request, in which a fetch is a slice of its own
     * @param Work $work
     * @return array{RunResult, ?Cursor} as the work does
     */
    public function around(Job $job, RunMonitor $monitor, ?int $seconds, \Closure $work): array
    {
        $place = $job->plan?->place();

        return match (true) {
            $place === null => $work(),
            $job->plan?->stored['export'] === null => $this->import($job, $place, $monitor, $seconds, $work),
            default => [$this->deliver($job, $place->now(), $monitor, $work()[0]), null],
        };
    }

    /**
     * @param Work $work
     * @return array{RunResult, ?Cursor}
     */
    private function import(Job $job, Place $source, RunMonitor $monitor, ?int $seconds, \Closure $work): array
    {
        $fetched = $job->stats['fetched'] ?? $this->intake->fetch($job, $source, $monitor);
        if ($fetched instanceof RunStatus) {
            return [new RunResult($fetched), null];
        }
        if ($seconds !== null && !array_key_exists('fetched', $job->stats)) {
            return [new RunResult(RunStatus::Finished), $job->cursor()];
        }
        [$result, $next] = $work();
        try {
            match (true) {
                $next !== null => null,
                $job->plan?->stored['dryRun'] === true => $this->intake->discard($job->id),
                $result->status === RunStatus::Finished => $this->intake->settle($job, $source, $fetched, $monitor),
                default => null,
            };
        } catch (\Exception $failure) {
            $result = $result->failedBy($failure);
        }

        return [$result->naming((string) $job->plan?->stored['file'], $fetched['name']), $next];
    }

    private function deliver(Job $job, Place $target, RunMonitor $monitor, RunResult $export): RunResult
    {
        if ($export->status !== RunStatus::Finished) {
            return $export;
        }
        $sender = substr(md5((string) $job->profileId), offset: 0, length: 8);
        try {
            if (!$this->courier->deliver($target, (string) $job->plan?->stored['file'], $sender, $monitor)) {
                return new RunResult(RunStatus::Stopped, $export->report);
            }
        } catch (\Exception $failure) {
            return $export->failedBy($failure);
        }
        $monitor->log(new LogEntry(LogLevel::Info, "delivered to {$target->label()}"));

        return $export;
    }
}
