<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\Cursor;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStatus;

/** The files of a job that can be downloaded. */
final readonly class JobFiles
{
    public function __construct(
        private Storage $storage,
    ) {}

    public function errorFile(Job $job): ?string
    {
        return $job->counts()->failed > 0 ? $this->offered($job->plan?->stored['errorFile'] ?? null) : null;
    }

    public function changesFile(Job $job): ?string
    {
        return $job->status === JobStatus::Finished ? $this->offered($job->plan?->changesFile()) : null;
    }

    public function exportFile(Job $job): ?string
    {
        $options = $job->status === JobStatus::Finished ? $job->plan?->stored : null;
        $file = $options === null || $options['export'] === null ? null : $this->offered($options['file']);
        $exported = $job->stats['exported'] ?? null;

        // A later run replaces a profile's target, which is then no longer this job's work.
        return $file !== null && ($exported === null || $exported === Cursor::stateOf($file)) ? $file : null;
    }

    /** The console can send a job's files anywhere, and the API must not read from there. */
    private function offered(?string $file): ?string
    {
        return $file !== null && $this->storage->contains($file) && is_file($file) ? $file : null;
    }
}
