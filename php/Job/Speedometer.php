<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Run\Phase;

/** Rows a second since the writing began. The time spent reading the file says nothing about the time that is left. */
final class Speedometer
{
    /** Batches end in bursts. */
    private const SHORTEST_SECONDS = 1.0;

    public ?float $rate = null;

    /** @var ?array{float, int} the time and the rows done when the writing began */
    private ?array $start = null;

    public function note(Phase $phase, int $done, float $now): void
    {
        if ($phase !== Phase::Importing && $phase !== Phase::Exporting) {
            return;
        }
        $this->start ??= [$now, $done];
        [$since, $before] = $this->start;
        if ($done > $before && ($now - $since) >= self::SHORTEST_SECONDS) {
            $this->rate = ($done - $before) / ($now - $since);
        }
    }
}
