<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Fujin\Shuttle\Engine\EngineRun;
use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Run\FailureReason;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Fujin\Shuttle\ShuttleException;

/** Brings derived data and caches up to date: the engine first, then Shopware for the rest. */
final readonly class Reindexer
{
    public function __construct(
        private Workplace $workplace,
        private HandOver $handOver,
    ) {}

    /**
     * Before a run, so that the engine also derives what a crashed one has left.
     *
     * @return array<string, mixed> the `derive` part of its request
     */
    public function prepare(RunLock $lock): array
    {
        $this->handOver->adoptOrphans($lock->name);

        return $this->handOver->derivation();
    }

    public function reindex(ReindexOptions $options, RunObserver $observer): RunResult
    {
        $lock = $this->workplace->lock($options->check ? 'check' : 'reindex');
        if ($lock === null) {
            return new RunResult(RunStatus::AlreadyRunning, reason: 'another reindex is running');
        }

        try {
            $run = $this->wholeCatalog($options, $lock, $observer);

            return $options->check ? $run->result : $this->follow($run, ReindexMode::Auto, $lock, $observer);
        } finally {
            $lock->release();
        }
    }

    /** Does what a run of the engine owes. */
    public function follow(EngineRun $run, ReindexMode $mode, RunLock $lock, RunObserver $observer): RunResult
    {
        if (!$run->owesWork()) {
            return $run->result;
        }
        $start = microtime(true);
        $reason = $run->result->reason;
        $completed = false;
        try {
            $completed = $this->settle($mode, $lock, $observer);
        } catch (\Throwable $failure) {
            $reason ??= 'reindexing failed: ' . FailureReason::of($failure);
        }
        $status = match (true) {
            $reason !== null => RunStatus::Error,
            $completed => RunStatus::Finished,
            default => RunStatus::Stopped,
        };

        return new RunResult($status, $run->result->report, $reason, microtime(true) - $start);
    }

    private function wholeCatalog(ReindexOptions $options, RunLock $lock, RunObserver $observer): EngineRun
    {
        $request = $this->workplace->request([
            'reindex' => ['check' => $options->check],
            'derive' => (object) ($options->check ? $this->handOver->derivation() : $this->prepare($lock)),
            'owner' => $lock->name,
            'options' => (object) $this->workplace->options($options->overrides()),
        ]);

        return EngineRun::execute($request, $observer, $lock);
    }

    private function settle(ReindexMode $mode, RunLock $lock, RunObserver $observer): bool
    {
        if (!$lock->renew()) {
            throw ShuttleException::lockTakenOver();
        }
        if ($mode === ReindexMode::Full) {
            $catalog = $this->wholeCatalog(new ReindexOptions(), $lock, $observer)->result;
            if ($catalog->status !== RunStatus::Finished) {
                return $catalog->reason === null ? false : throw new ShuttleException($catalog->reason);
            }
        }

        return $this->handOver->settle($lock->name, $mode, $observer);
    }
}
