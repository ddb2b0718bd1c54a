<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Media;

use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;

/**
 * Answers an import's questions about media.
 *
 * @psalm-import-type Answer from MediaStore
 */
final class MediaDesk
{
    private ?Journal $journal = null;

    public function __construct(
        private readonly Litter $litter,
        private readonly MediaStore $store,
    ) {}

    /** Where the engine puts what it loads. */
    public function folder(): string
    {
        return $this->journal()->folder;
    }

    /** @return list<Answer> */
    public function store(Delivery $delivery): array
    {
        $replacing = array_filter($delivery->files, static fn(array $file): bool => $file['replaces']);
        $this->journal()->note(array_filter($this->litter->paths(array_column($replacing, 'id'))));

        return $this->store->store($delivery, $this->journal());
    }

    /**
     * After the hand-over, since cached pages show a replaced file until then.
     *
     * @param ?RunLock $unsettled of a run that has no hand-over, and owes thumbnails all the same
     */
    public function close(RunResult $result, ?RunLock $unsettled, RunObserver $observer): RunResult
    {
        [$own, $this->journal] = [$this->journal, null];
        try {
            $this->store->rest();
            array_map($this->litter->remove(...), array_filter([$own]));
            $this->litter->removeAbandoned();
            $isDone =
                $unsettled === null
                || $result->status !== RunStatus::Finished
                || $this->store->settleThumbnails($unsettled->name, $observer);
        } catch (\Throwable $failure) {
            return $result->reason === null ? $result->failedBy($failure) : $result;
        }

        return $isDone ? $result : new RunResult(RunStatus::Stopped, $result->report);
    }

    private function journal(): Journal
    {
        if ($this->journal === null) {
            // Their media would keep names from this run.
            $this->litter->removeAbandoned();
        }

        return $this->journal ??= Journal::begin($this->litter->folder());
    }
}
