<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\JobStatus;

/** How fast a job goes: seconds, rows a second, and the seconds until its last row. */
final class Pace
{
    /** @return array{duration: ?float, rate: ?float, remaining: ?float} */
    public static function of(Job $job): array
    {
        $counts = $job->counts();
        $duration = $job->row->seconds('duration');
        $duration = $duration === null
            ? null
            : max(0.0, round($duration - ($job->stats['pausedSeconds'] ?? 0), precision: 3));
        $average = (float) $duration > 0 && $counts->processed > 0 ? $counts->processed / (float) $duration : null;
        // Slices also spend time reading, reindexing and waiting, which only the average shows.
        $rate = $job->status->isActive() && $job->cursor()->source === null ? $job->stats['rate'] ?? null : $average;
        $left = $job->status === JobStatus::Running ? $counts->total - $counts->processed : 0;

        return [
            'duration' => $duration,
            'rate' => $rate === null ? null : round($rate, precision: 1),
            'remaining' => $rate === null || $left <= 0 ? null : ceil($left / $rate),
        ];
    }
}
