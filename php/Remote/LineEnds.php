<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Schema\Tables;
use Fujin\Shuttle\ShuttleException;

/**
 * An upload that has broken off has a stable size too, and CSV that is cut in its last cell reads well: 12 for 129.90.
 * A sender that ends its files with a line end gives such a file away.
 *
 * @psalm-import-type Fetch from Courier
 */
final readonly class LineEnds
{
    public function __construct(
        private Tables $tables,
    ) {}

    /** @param ?Fetch $found */
    public function check(Job $job, ?array $found): void
    {
        if ($found === null || $found['file'] === null || $found['endsLine'] !== false) {
            return;
        }
        $sql = 'SELECT COUNT(*) FROM fujin_line_end WHERE profile_id = UNHEX(?)';
        $isForced = ($job->plan?->stored['overrides']['force'] ?? false) === true;
        if (!$isForced && $this->tables->number($sql, [$job->profileId]) > 0) {
            throw new ShuttleException(
                "{$found['file']['name']} may be half uploaded: it ends within a line, unlike the file before it; "
                . 'if it is whole, run the profile with --force, or with stableSeconds 0',
            );
        }
    }

    /** @param ?bool $endsLine of the file that was imported; null where that says nothing */
    public function remember(string $profileId, ?bool $endsLine): void
    {
        $this->tables->execute(
            $endsLine === true
                ? 'REPLACE INTO fujin_line_end (profile_id) VALUES (UNHEX(?))'
                : 'DELETE FROM fujin_line_end WHERE profile_id = UNHEX(?)',
            [$profileId],
        );
    }
}
