<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Engine\EngineRun;
use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\File\Roots;
use Fujin\Shuttle\Native\Run;
use Fujin\Shuttle\Run\Phase;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\Unobserved;

/**
 * The engine's transfers, each polled to its end. Where null is returned, the observer has stopped it.
 *
 * @psalm-type File = array{name: string, size: ?int, modifiedAt: ?string, version: string, state: string}
 * @psalm-type Fetch = array{file: ?File, files: list<File>, endsLine: ?bool}
 * @psalm-type Test = array{files?: list<File>, error?: string, fingerprint?: ?string}
 */
final readonly class Courier
{
    public function __construct(
        private Workplace $workplace,
        private Roots $roots,
    ) {}

    /**
     * @param array<array-key, string> $taken versions by name
     * @return ?Fetch
     */
    public function fetch(Place $source, array $taken, string $file, RunObserver $observer): ?array
    {
        /** @var ?Fetch */
        return $this->transfer('fetch', $source, ['taken' => (object) $taken, 'file' => $file], $observer);
    }

    /**
     * @param array<array-key, string> $taken
     * @return ?array<array-key, string> the new paths by name
     */
    public function archive(Place $source, array $taken, RunObserver $observer): ?array
    {
        /** @var ?array<array-key, string> */
        return $this->transfer('archive', $source, ['taken' => (object) $taken], $observer)['archived'] ?? null;
    }

    /** @return bool false if it was stopped */
    public function deliver(Place $target, string $file, string $sender, RunObserver $observer): bool
    {
        return $this->transfer('deliver', $target, ['file' => $file, 'sender' => $sender], $observer) !== null;
    }

    /**
     * @param array<array-key, string> $taken
     * @return Test
     */
    public function list(Place $source, array $taken): array
    {
        /** @var Test */
        return $this->transfer('list', $source, ['taken' => (object) $taken], new Unobserved());
    }

    /** @return Test */
    public function probe(Place $target): array
    {
        /** @var Test */
        return $this->transfer('probe', $target, ['sender' => bin2hex(random_bytes(4))], new Unobserved());
    }

    /**
     * @param array<string, mixed> $details
     * @return ?array<string, mixed>
     */
    private function transfer(string $action, Place $place, array $details, RunObserver $observer): ?array
    {
        EngineRun::requireExtension();
        $run = Run::start($this->workplace->request([
            'options' => (object) array_intersect_key($this->workplace->options([]), ['allowedHosts' => true]),
            'transfer' => [
                'action' => $action,
                'place' => $this->roots->confine($place)->values,
                'secrets' => (object) Secrets::of($place),
                ...$details,
            ],
        ]));
        $phase = match ($action) {
            'deliver' => Phase::Delivering,
            'archive' => Phase::Archiving,
            default => Phase::Fetching,
        };
        do {
            if ($observer->wantsStop()) {
                $run->stop();
            }
            /** @var array{done: bool, bytes: array{int, int}} $progress */
            $progress = json_decode(
                $run->poll(EngineRun::POLL_MILLISECONDS),
                associative: true,
                flags: JSON_THROW_ON_ERROR,
            );
            $observer->progress($phase, $progress['bytes'][0], $progress['bytes'][1]);
        } while (!$progress['done']);
        /** @var array{transfer?: array<string, mixed>} $report */
        $report = json_decode($run->report(), associative: true, flags: JSON_THROW_ON_ERROR);

        return $report['transfer'] ?? null;
    }
}
