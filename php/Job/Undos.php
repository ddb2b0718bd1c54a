<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\TakenFiles;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Schema\Id;
use Fujin\Shuttle\Schema\Tables;

/** An undo is a job of the same profile, so it has progress, a log and Stop, and no import of that profile runs beside it. */
final readonly class Undos
{
    public function __construct(
        private Tables $tables,
        private Jobs $jobs,
        private JobStore $store,
        private UndoRecords $records,
        private Housekeeping $housekeeping,
        private TakenFiles $taken,
    ) {}

    /** @return Job the one to undo, unless that is refused */
    public function check(string $jobId): Job
    {
        Refusal::unlessExtensionIsLoaded();
        $job = $this->store->get($jobId);
        $this->housekeeping->reapIfGone($this->store->find((string) $job->undoneBy) ?? $job);

        return $this->undoable($jobId);
    }

    /** The undo of a console that was killed before it took its job, or one that still waits in the queue. */
    public function waitingFor(Job $job): ?Job
    {
        $undo = $this->store->find((string) $job->undoneBy);

        return $undo?->isQueued() === true ? $undo : null;
    }

    /** @return Job one that waits to be run or queued */
    public function create(string $jobId, Starter $starter): Job
    {
        $create = function () use ($jobId, $starter): Job {
            // Against a resume, and a second undo.
            $this->tables->column('SELECT 1 FROM fujin_job WHERE id = UNHEX(?) FOR UPDATE', [$jobId]);
            $job = $this->undoable($jobId);
            $former = $this->store->find((string) $job->undoneBy);
            if ($former?->status->isActive() === true) {
                throw self::refusal($job, "the job {$former->id} is undoing it");
            }
            $this->taken->addIfHeldBy($job);
            $id = Id::next();
            $options = new RunOptions($job->id, (string) $job->plan?->stored['dataType']);
            $plan = Plan::of($options, $starter, $this->housekeeping->fileOf($id, 'errors'));
            $this->store->create(
                $id,
                $job->profileId,
                new Plan([...$plan->stored, 'undoes' => $job->id]),
                new Cursor(),
            );
            $this->tables->execute("UPDATE fujin_job SET stats = JSON_SET(stats, '$.undoneBy', ?) WHERE id = UNHEX(?)", [
                $id,
                $job->id,
            ]);

            return $this->store->get($id);
        };
        $profileId = $this->check($jobId)->profileId;

        return $profileId === null ? $this->tables->transaction($create) : $this->jobs->whileIdle($profileId, $create);
    }

    private function undoable(string $jobId): Job
    {
        $job = $this->store->get($jobId);
        $obstacle = $this->records->obstacle($job);

        return $obstacle === null ? $job : throw self::refusal($job, $obstacle);
    }

    private static function refusal(Job $job, string $reason): Refusal
    {
        return Refusal::conflict('NOT_UNDOABLE', "the job {$job->id} cannot be undone: {$reason}");
    }
}
