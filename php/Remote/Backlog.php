<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\JobStatus;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Tables;

/** A job takes one file of its source. While more wait, the next job follows at once. */
final readonly class Backlog
{
    /** Whoever started a job has this long to ask how it went. */
    private const MINUTES_FOR_IDLE_JOBS = 10;

    public function __construct(
        private ProfileStore $profiles,
        private Jobs $jobs,
        private Tables $tables,
    ) {}

    /** @return ?Profile as it is now, if the job has left files for it */
    public function left(?Job $ended): ?Profile
    {
        $hasImported = $ended?->status === JobStatus::Finished && $ended?->plan?->stored['dryRun'] === false;
        if ($ended === null || !$hasImported || ($ended->stats['fetched']['more'] ?? 0) === 0) {
            return null;
        }
        $profile = $this->profiles->find((string) $ended->profileId);

        return $profile?->place() !== null && $profile?->mode === TransferMode::Import ? $profile : null;
    }

    public function after(Job $ended): void
    {
        if ($ended->status === JobStatus::NoNewFile) {
            // Or a schedule that looks every few minutes would push the imports out of the history.
            $this->tables->execute("DELETE FROM fujin_job WHERE profile_id = UNHEX(?) AND status = 'no_new_file'
                AND finished_at < UTC_TIMESTAMP(3) - INTERVAL ? MINUTE", [
                $ended->profileId,
                self::MINUTES_FOR_IDLE_JOBS,
            ]);
        }
        $starter = $ended->plan?->stored['startedBy'];
        $profile = $this->left($ended);
        // The console goes on by itself.
        if ($profile === null || $starter === null || $starter['kind'] === 'console') {
            return;
        }
        try {
            $this->jobs->enqueue($this->jobs->create($profile, dryRun: false, starter: new Starter(...$starter)));
        } catch (Refusal) {
            // Another job is first. The files stay for the next run.
            return;
        }
    }
}
