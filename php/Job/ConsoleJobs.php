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
    ) {}

    public function runAdHoc(RunOptions $options, RunObserver $observer): RunResult
    {
        return $this->run($this->jobs->createAdHoc($options, Starter::console()), $observer);
    }

    // @mago-expect lint:no-boolean-flag-parameter
    /** @return array{RunOptions, \Closure(RunObserver): RunResult} what the job will do, and how to run it */
    public function prepare(Profile $profile, bool $dryRun): array
    {
        try {
            $id = $this->jobs->create($profile, $dryRun, Starter::console());
        } catch (Refusal $refusal) {
            $refused = $refusal->kind === Refusal::ALREADY_RUNNING
                ? new RunResult(RunStatus::AlreadyRunning, reason: $refusal->getMessage())
                : throw $refusal;

            return [$profile->importOf('', $dryRun), static fn(): RunResult => $refused];
        }
        $plan = $this->store->get($id)->plan ?? throw new \LogicException('A new job has a plan');

        return [$plan->options(), fn(RunObserver $observer): RunResult => $this->run($id, $observer)];
    }

    private function run(string $id, RunObserver $observer): RunResult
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
