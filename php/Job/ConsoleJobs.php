<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

/** Creates a job and runs it to its end in this process. */
final readonly class ConsoleJobs
{
    public function __construct(
        private Jobs $jobs,
        private JobStore $store,
        private JobRunner $runner,
        private Resumption $resumption,
    ) {}

    public function runAdHoc(RunOptions $options, RunObserver $observer): RunResult
    {
        return $this->run($this->jobs->createAdHoc($options, Starter::console()), $observer);
    }

    // @mago-expect lint:no-boolean-flag-parameter
    /**
     * @param array<string, bool|string> $overrides engine options for this run alone
     * @return array{RunOptions, \Closure(RunObserver): RunResult} what the job will do, and how to run it
     */
    public function prepare(Profile $profile, bool $dryRun, array $overrides = []): array
    {
        try {
            $id = $this->jobs->create($profile, $dryRun, Starter::console()->with($overrides));
        } catch (Refusal $refusal) {
            return [$profile->importOf('', $dryRun), self::refused($refusal)];
        }

        return $this->prepared($id);
    }

    /** @return array{RunOptions, \Closure(RunObserver): RunResult} as `prepare` does */
    public function resume(string $id, Starter $starter): array
    {
        try {
            // The console may have been killed before it took its own job, which no message then names.
            $job = $this->store->get($id);
            $job = $job->isQueued() ? $job : $this->resumption->reopen($id, $starter);
        } catch (Refusal $refusal) {
            return [new RunOptions(''), self::refused($refusal)];
        }

        return $this->prepared($job->id);
    }

    /** @return \Closure(): RunResult */
    private static function refused(Refusal $refusal): \Closure
    {
        return $refusal->kind === Refusal::ALREADY_RUNNING
            ? static fn(): RunResult => new RunResult(RunStatus::AlreadyRunning, reason: $refusal->getMessage())
            : throw $refusal;
    }

    /** @return array{RunOptions, \Closure(RunObserver): RunResult} */
    private function prepared(string $id): array
    {
        $plan = $this->store->get($id)->plan ?? throw new \LogicException('A new job has a plan');

        return [$plan->options(), fn(RunObserver $observer): RunResult => $this->run($id, $observer)];
    }

    public function run(string $id, RunObserver $observer): RunResult
    {
        // Somebody can stop it before it starts.
        return (
            $this->runner->run(
                $id,
                caller: $observer,
            ) ?? (new RunResult(RunStatus::Stopped))->trackedAs($this->store->get($id))
        );
    }
}
