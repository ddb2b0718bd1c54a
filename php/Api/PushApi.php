<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobLog;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Job\Line;
use Fujin\Shuttle\Job\Outsiders;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Push\Body;
use Fujin\Shuttle\Push\Pushes;
use Fujin\Shuttle\Push\PushKeys;
use Fujin\Shuttle\Refusal;

/** The routes of a system that pushes, and those that manage its keys. */
final readonly class PushApi
{
    /** What a sender sees of a job. */
    private const SHOWN = ['status', 'dryRun', 'total', 'processed', 'progress', 'stats', 'createdAt', 'finishedAt'];

    private const FAILED_ROWS = 100;

    public function __construct(
        private ProfileStore $profiles,
        private Pushes $pushes,
        private PushKeys $keys,
        private JobStore $jobs,
        private JobView $view,
        private JobLog $log,
        private Line $line,
        private Housekeeping $housekeeping,
    ) {}

    /**
     * @param string $source a path or a stream's name
     * @return array<string, mixed>
     */
    public function push(string $id, Fields $query, string $source, ?int $length, Starter $sender): array
    {
        Refusal::unlessKeysAreKnown(array_keys($query->values), ['dryRun', 'sha256']);
        $body = new Body($source, $length, $query->text('sha256', 64));
        $starter = new Starter(Starter::PUSH, $sender->name);
        $jobId = $this->pushes->accept($id, $body, $query->flag('dryRun') ?? false, $starter);

        return $this->show($this->jobs->get($jobId));
    }

    /** @return array<string, mixed> */
    public function status(string $id, string $jobId): array
    {
        $this->housekeeping->reap();
        $job = $this->jobs->get($jobId);

        return $job->profileId === strtolower($id) && $job->plan?->stored['startedBy']['kind'] === Starter::PUSH
            ? $this->show($job)
            : throw Refusal::notFound('job', $jobId);
    }

    /** @return array<string, mixed> */
    public function keys(string $id): array
    {
        return ['keys' => $this->keys->of($this->profiles->get($id)->id)];
    }

    /** @return array{id: string, key: string} */
    public function createKey(string $id, Fields $body): array
    {
        return $this->keys->create($this->profiles->get($id)->id, $body->text('name') ?? $body->missing('name'));
    }

    public function revokeKey(string $id, string $keyId): void
    {
        $this->keys->revoke($this->profiles->get($id)->id, $keyId);
    }

    /** @return array<string, mixed> */
    private function show(Job $job): array
    {
        $error = $job->stats['error'] ?? null;
        $logged = $this->log->page($job->id, 'ERROR', search: '', offset: 0, limit: self::FAILED_ROWS)['entries'];
        $ofRows = array_values(array_filter($logged, static fn(array $entry): bool => $entry['row'] > 0));
        $brief = static fn(array $entry): array => array_intersect_key($entry, ['row' => true, 'message' => true]);

        return [
            'jobId' => $job->id,
            ...array_intersect_key($this->view->of($job), array_flip(self::SHOWN)),
            'ahead' => $this->line->ahead($job),
            'error' => $error === null ? null : Outsiders::message($job, $error),
            'failedRows' => array_map($brief, $ofRows),
        ];
    }
}
