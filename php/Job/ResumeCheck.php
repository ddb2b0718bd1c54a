<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\Breach;
use Fujin\Shuttle\Schema\Tables;

/** Whether a job can be resumed. */
final readonly class ResumeCheck
{
    public function __construct(
        private Ledger $ledger,
        private Tables $tables,
    ) {}

    /** Whatever has become of its file. */
    public function allows(Job $job): bool
    {
        return !$job->status->isActive() && !self::isLimited($job) && $this->obstacle($job) === null;
    }

    public function ofState(Job $job, Starter $starter): void
    {
        $obstacle = $job->status->isActive() ? throw Refusal::alreadyRunning($job->id) : $this->obstacle($job);
        $obstacle ??= self::isLimited($job) && $starter->overrides === []
            ? 'a limit has ended it before its first write; to override that, pass --force'
            : null;
        if ($obstacle !== null) {
            throw Refusal::conflict('NOT_RESUMABLE', "the job {$job->id} cannot be resumed: {$obstacle}");
        }
    }

    /** The engine checks it too, but by then the caller has been told that the job goes on. */
    public function ofSource(Job $job): void
    {
        $file = (string) $job->plan?->stored['file'];
        $name = basename($file);
        clearstatcache(clear_realpath_cache: true);
        if (!is_file($file) || !is_readable($file)) {
            throw Refusal::noFile($name);
        }
        $digest = $this->ledger->source($job->id);
        if ($digest !== null && $digest !== hash_file('xxh128', $file)) {
            throw Refusal::conflict('SOURCE_CHANGED', "{$name} has changed since the job began; import it anew");
        }
    }

    private function obstacle(Job $job): ?string
    {
        return match (true) {
            !in_array($job->status, [JobStatus::Stopped, JobStatus::Error], strict: true) => 'it has finished',
            $job->undoes !== null => "undo the job {$job->undoes} again instead",
            $job->undoneBy !== null => 'it has been undone',
            $job->plan?->options()->writesToShop() !== true => 'only an import that writes can go on',
            $job->plan->place() !== null && !is_file($job->plan->stored['file'])
                => 'it holds no file of its source; run the profile again',
            $job->counts()->processed > 0 && $this->ledger->source($job->id) === null
                => 'there is no record of its rows; import the file anew',
            $this->isOvertaken($job) => 'a later job of its profile has imported newer rows',
            default => null,
        };
    }

    private static function isLimited(Job $job): bool
    {
        return ($job->stats['errorCode'] ?? null) === Breach::ERROR_CODE;
    }

    private function isOvertaken(Job $job): bool
    {
        return (
            $this->tables->column(
                "SELECT 1 FROM fujin_job WHERE profile_id = UNHEX(?) AND created_at > ? AND processed > 0
                 AND JSON_CONTAINS(stats, 'false', '$.plan.dryRun') AND JSON_CONTAINS(stats, 'null', '$.plan.export')
                 AND NOT JSON_CONTAINS(COALESCE(JSON_EXTRACT(stats, '$.errorCode'), 'null'), JSON_QUOTE(?)) LIMIT 1",
                [$job->profileId, $job->row->text('created_at'), Breach::ERROR_CODE],
            ) !== []
        );
    }
}
