<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\Intake;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;

/** Creates and stops jobs. A profile runs one job at a time; pushed and scheduled ones wait in its Line. */
final readonly class Jobs
{
    public function __construct(
        private Tables $tables,
        private ProfileStore $profiles,
        private JobStore $jobs,
        private JobLog $log,
        private Storage $storage,
        private Queue $queue,
        private Housekeeping $housekeeping,
        private ExportTargets $exportTargets,
        private Line $line,
    ) {}

    // @mago-expect lint:no-boolean-flag-parameter
    /** @return string the id of a job that waits to be run or queued */
    public function create(Profile $profile, bool $dryRun, Starter $starter, Cursor $cursor = new Cursor()): string
    {
        Refusal::unlessExtensionIsLoaded();

        // The profile is read again, as an upload may have replaced its file meanwhile.
        return $this->whileIdle($profile->id, fn(Profile $current): string => $this->add(
            $current,
            $dryRun,
            $starter,
            $cursor,
        ));
    }

    // @mago-expect lint:no-boolean-flag-parameter
    /**
     * Call it under the profile's lock, and Line::advance() once that has committed.
     *
     * @param ?string $pushed a file that the job takes over, and reads in place of the profile's
     */
    public function addToLine(Profile $profile, bool $dryRun, Starter $starter, ?string $pushed = null): string
    {
        $id = $this->add($profile, $dryRun, $starter, new Cursor(), $pushed);
        $this->tables->execute("UPDATE fujin_job SET status = 'waiting' WHERE id = UNHEX(?)", [$id]);

        return $id;
    }

    /** A job without a profile. Only the lock of its file keeps it from running twice. */
    public function createAdHoc(RunOptions $options, Starter $starter): string
    {
        Refusal::unlessExtensionIsLoaded();
        $this->housekeeping->reap();
        $id = Id::next();
        $errorFile = $options->errorFile ?? $this->housekeeping->fileOf($id, 'errors');
        $plan = Plan::of($options, $starter, $errorFile, $this->housekeeping->fileOf($id, 'changes'));
        $this->jobs->create($id, null, $plan, new Cursor());

        return $id;
    }

    public function enqueue(string $jobId): void
    {
        try {
            $this->queue->sendJob($jobId);
        } catch (\Throwable $failure) {
            // Or it would block its profile.
            $this->tables->execute("DELETE FROM fujin_job WHERE id = UNHEX(?) AND status = 'pending'", [$jobId]);

            throw $failure;
        }
    }

    /** A job that waits has no worker to tell, and stops at once. */
    public function stop(string $jobId): Job
    {
        $this->housekeeping->reap();
        $changed = $this->tables->execute(
            "UPDATE fujin_job SET status = IF(lock_token IS NULL, 'stopped', 'stopping'),
                 finished_at = IF(lock_token IS NULL, UTC_TIMESTAMP(3), NULL)
             WHERE id = UNHEX(?) AND status IN ('waiting', 'pending', 'running')",
            [
                $this->jobs->get($jobId)->id,
            ],
        );
        $job = $this->jobs->get($jobId);
        if ($changed > 0 && $job->status === JobStatus::Stopped) {
            $this->housekeeping->after($job);
        }

        return $job;
    }

    /**
     * The duplicate-run guard: runs the work in a transaction, during which the profile has no active job and gets none.
     *
     * @template T
     * @param \Closure(Profile): T $work
     * @return T
     */
    public function whileIdle(string $profileId, \Closure $work): mixed
    {
        $this->housekeeping->reap();
        $this->line->advance($profileId);
        $this->line->resendIfLost($this->jobs->activeOf($profileId));

        return $this->profiles->locked($profileId, function () use ($profileId, $work): mixed {
            $active = $this->jobs->activeOf($profileId);

            return $active === null
                ? $work($this->profiles->get($profileId))
                : throw Refusal::alreadyRunning($active->id);
        });
    }

    // @mago-expect lint:no-boolean-flag-parameter
    private function add(
        Profile $profile,
        bool $dryRun,
        Starter $starter,
        Cursor $cursor,
        ?string $pushed = null,
    ): string {
        $id = Id::next();
        $place = $pushed === null ? $profile->place() : null;
        $options = match (true) {
            $pushed !== null => $profile->importOf($this->housekeeping->pushedFileOf($id), $dryRun),
            $profile->mode === TransferMode::Import => $profile->importOf(
                $place === null
                    ? $this->storage->existing($profile->filePath)
                    : $this->housekeeping->fileOf($id, ...Intake::FILE),
                $dryRun,
            ),
            $dryRun => throw Refusal::invalid('dryRun', 'false for an export'),
            default => $profile->exportTo($this->exportTargets->of($profile, $id)),
        };
        $fileOf = fn(string $kind): string => $this->housekeeping->fileOf($id, $kind);
        $plan = Plan::of($options, $starter, $fileOf('errors'), $fileOf('changes'));
        $this->jobs->create($id, $profile->id, $plan->at($place), $cursor);
        $unknown = implode(', ', $profile->options->unknownKeys());
        $notice = new LogEntry(LogLevel::Info, "these options of the profile have no effect: {$unknown}");
        $this->log->add($id, $unknown === '' ? [] : [$notice]);
        if ($pushed !== null) {
            $this->storage->files->rename($pushed, $options->file);
        }

        return $id;
    }
}
