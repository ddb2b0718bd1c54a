<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

use Fujin\Shuttle\Job\Cursor;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\Jobs;
use Fujin\Shuttle\Job\JobStatus;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Job\Line;
use Fujin\Shuttle\Job\Plan;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\ExportSelection;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;
use Symfony\Component\Filesystem\Exception\IOException;

/** Turns a due run into a job. The job and the next due time commit together, so it is neither lost nor doubled. */
final readonly class DueRuns
{
    public function __construct(
        private Tables $tables,
        private Timetable $timetable,
        private ProfileStore $profiles,
        private Jobs $jobs,
        private JobStore $store,
        private Line $line,
        private Housekeeping $housekeeping,
    ) {}

    /** @return ?string the job's id; null if the run has a job already */
    public function start(string $profileId): ?string
    {
        $id = $this->profiles->locked($profileId, function () use ($profileId): ?string {
            $schedule = $this->timetable->takeDueRun($profileId);

            return $schedule === null || $this->hasUnstartedRun($profileId)
                ? null
                : $this->add($this->profiles->get($profileId), new Starter(Starter::SCHEDULE, $schedule->label));
        });
        $job = $id === null ? null : $this->store->find($id);
        $job !== null && $job->status === JobStatus::Error
            ? $this->housekeeping->after($job)
            : $this->line->advance($profileId);

        return $id;
    }

    /** It will read the file as it is then, so a second one would add nothing. */
    private function hasUnstartedRun(string $profileId): bool
    {
        $kind = Starter::KIND_SQL;
        $unstarted = "SELECT 1 FROM fujin_job WHERE profile_id = UNHEX(?) AND status IN ('waiting', 'pending')
            AND started_at IS NULL AND {$kind} = ?";

        return $this->tables->column($unstarted, [$profileId, Starter::SCHEDULE]) !== [];
    }

    private function add(Profile $profile, Starter $starter): string
    {
        try {
            return $this->jobs->addToLine($profile, dryRun: false, starter: $starter);
        } catch (Refusal|IOException $refusal) {
            return $this->addFailed($profile, $starter, $refusal->getMessage());
        }
    }

    /** Nobody is there to see a refusal, such as that of a missing file. As a job, it is in the history and alerts. */
    private function addFailed(Profile $profile, Starter $starter, string $reason): string
    {
        $id = Id::next();
        $export = $profile->mode === TransferMode::Export ? new ExportSelection() : null;
        $options = new RunOptions((string) $profile->filePath, $profile->dataType, export: $export);
        $this->store->create($id, $profile->id, Plan::of($options, $starter, errorFile: null), new Cursor());
        $this->housekeeping->fail($id, $reason);

        return $id;
    }
}
