<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\ResumeCheck;
use Fujin\Shuttle\Job\UndoRecords;

/** A job as the API shows it. */
final readonly class JobView
{
    private const SECONDS_BEFORE_THE_HINT = 15;

    public function __construct(
        public JobFiles $files,
        private UndoRecords $undoRecords,
        private ResumeCheck $resumeCheck,
    ) {}

    /** @return array<string, mixed> */
    public function of(Job $job): array
    {
        $row = $job->row;
        $counts = $job->counts();

        return [
            'id' => $job->id,
            'profileId' => $job->profileId,
            'profileName' => $row->text('profile_name'),
            ...self::plan($job),
            'status' => $job->status->value,
            'phase' => $row->text('phase'),
            'total' => $counts->total,
            'processed' => $counts->processed,
            'progress' => $row->int('progress'),
            'phaseDone' => $job->stats['phaseDone'] ?? 0,
            'phaseTotal' => $job->stats['phaseTotal'] ?? 0,
            'stats' => [...Job::statsOf($counts), 'success' => $job->stats['success'] ?? 0],
            'cleanup' => $counts->cleanup === null ? null : get_object_vars($counts->cleanup),
            'error' => $job->stats['error'] ?? null,
            'errorCode' => $job->stats['errorCode'] ?? null,
            'limits' => $job->stats['limits'] ?? [],
            'createdAt' => $row->time('created_at'),
            'startedAt' => $row->time('started_at'),
            'heartbeatAt' => $row->time('heartbeat_at'),
            'finishedAt' => $row->time('finished_at'),
            ...Pace::of($job),
            'waitingSeconds' => $job->isWaiting() ? $job->silentSeconds : null,
            'waitsForWorker' => self::waitsForWorker($job),
            'canResume' => $this->resumeCheck->allows($job),
            'canUndo' => $this->undoRecords->obstacle($job) === null,
            'undoes' => $job->undoes,
            'undoneBy' => $job->undoneBy,
            'hasErrorFile' => $this->files->errorFile($job) !== null,
            'hasChangesFile' => $this->files->changesFile($job) !== null,
            'hasExportFile' => $this->files->exportFile($job) !== null,
        ];
    }

    public static function waitsForWorker(Job $job): bool
    {
        return $job->isQueued() && $job->silentSeconds > self::SECONDS_BEFORE_THE_HINT;
    }

    /** @return array<string, mixed> */
    private static function plan(Job $job): array
    {
        $plan = $job->plan?->stored;
        if ($plan === null) {
            return [
                'dataType' => null,
                'transferMode' => null,
                'fileName' => null,
                'dryRun' => false,
                'startedBy' => null,
            ];
        }

        return [
            'dataType' => $plan['dataType'],
            'transferMode' => $plan['export'] === null ? 'import' : 'export',
            // The name of a job's own export means nothing to anyone.
            'fileName' =>
                $job->stats['fetched']['name']
                    ?? (str_contains($plan['file'], $job->undoes ?? $job->id) ? null : basename($plan['file'])),
            'dryRun' => $plan['dryRun'],
            'startedBy' => $plan['startedBy'],
        ];
    }
}
