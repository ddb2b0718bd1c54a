<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Alert;

use Fujin\Shuttle\Event\AlertRaised;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStatus;
use Fujin\Shuttle\Job\Outsiders;
use Fujin\Shuttle\Port\Listeners;
use Fujin\Shuttle\Run\Breach;
use Fujin\Shuttle\Schema\Tables;

/** Raises each alert once, whichever host sees its occasion first. `fujin_alert` holds the occasions that are dealt with. */
final readonly class Alerts
{
    /** Of a job's end, as aboutEnd() names it. A job that is resumed ends again. */
    public const END_SQL = "CONCAT('end ', LOWER(HEX(j.id)), ' ', j.finished_at)";

    public function __construct(
        private Tables $tables,
        private Listeners $listeners,
    ) {}

    public function aboutEnd(Job $job): void
    {
        if ($job->status !== JobStatus::Error || ($job->plan?->stored['dryRun'] ?? true)) {
            return;
        }
        $reason = $job->stats['error'] ?? '';
        $kind = match (true) {
            $reason === Job::WORKER_DIED => AlertKind::Stalled,
            ($job->stats['errorCode'] ?? null) === Breach::ERROR_CODE => AlertKind::Limit,
            default => AlertKind::Failed,
        };
        $this->about($job, "end {$job->id} {$job->row->text('finished_at')}", $kind, $reason);
    }

    public function about(Job $job, string $occasion, AlertKind $kind, string $message): void
    {
        $name = $job->row->text('profile_name') ?? basename($job->plan?->stored['file'] ?? '');
        $this->raise(
            $occasion,
            new AlertRaised($kind, $name, Outsiders::message($job, $message), $job->profileId, $job->id),
        );
    }

    /** If a listener fails, the occasion stays open for the next tick. */
    public function raise(string $occasion, AlertRaised $alert): void
    {
        if (!$this->listeners->awaits(AlertRaised::class)) {
            return;
        }
        $topic = $this->topicOf($alert);
        // A schedule that runs each minute must not send a mail each minute while a server is down.
        $isRepeat = $this->tables->column('SELECT 1 FROM fujin_alert WHERE noted_at > UTC_TIMESTAMP(3) - INTERVAL 1 HOUR AND topic = ?', [
            $topic,
        ]) !== [];
        $isNew =
            $this->tables->execute('INSERT IGNORE INTO fujin_alert VALUES (?, ?, UTC_TIMESTAMP(3))', [
                $occasion,
                $isRepeat ? null : $topic,
            ]) === 1;
        if (!$isNew || $isRepeat) {
            return;
        }
        try {
            $this->listeners->tell($alert);
        } catch (\Throwable $failure) {
            $this->tables->execute('DELETE FROM fujin_alert WHERE occasion = ?', [$occasion]);

            throw $failure;
        }
    }

    /** @return int the seconds since something was first seen in this state */
    public function unchangedFor(string $subject, string $state): int
    {
        $topic = hash('xxh128', $state);
        $this->tables->execute(
            'INSERT INTO fujin_alert VALUES (?, ?, UTC_TIMESTAMP(3))
            ON DUPLICATE KEY UPDATE noted_at = IF(topic = ?, noted_at, UTC_TIMESTAMP(3)), topic = ?',
            [
                $subject,
                $topic,
                $topic,
                $topic,
            ],
        );

        return $this->tables->number('SELECT TIMESTAMPDIFF(SECOND, noted_at, UTC_TIMESTAMP(3)) FROM fujin_alert WHERE occasion = ?', [
            $subject,
        ]);
    }

    public function forgetOld(): void
    {
        $this->tables->execute('DELETE FROM fujin_alert WHERE noted_at < UTC_TIMESTAMP(3) - INTERVAL 30 DAY');
    }

    /** The same trouble is news again once a job has finished in between. */
    private function topicOf(AlertRaised $alert): string
    {
        $lastSuccess = $this->tables->column("SELECT MAX(finished_at) FROM fujin_job WHERE profile_id <=> UNHEX(?) AND status = 'finished'", [
            $alert->profileId,
        ]);

        return hash('xxh128', implode("\0", [$alert->profileId ?? $alert->name, $alert->message, ...$lastSuccess]));
    }
}
