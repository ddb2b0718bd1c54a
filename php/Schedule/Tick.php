<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schedule;

use Fujin\Shuttle\Alert\Watch;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Job\Line;

/** All that goes by the clock. It runs no job itself, and any number of hosts may run it at once. */
final readonly class Tick
{
    public function __construct(
        private Timetable $timetable,
        private DueRuns $dueRuns,
        private JobStore $jobs,
        private Line $line,
        private Housekeeping $housekeeping,
        private Watch $watch,
    ) {}

    /**
     * One step's failure does not keep the others from running. The first is thrown at the end.
     *
     * @return list<string> the jobs that it has created
     */
    public function run(): array
    {
        $failures = [];
        $attempt = static function (\Closure $step) use (&$failures): mixed {
            try {
                return $step();
            } catch (\Throwable $failure) {
                $failures[] = $failure;

                return null;
            }
        };
        $attempt($this->housekeeping->reap(...));
        $created = array_map(fn(string $profileId): mixed => $attempt(
            fn(): ?string => $this->dueRuns->start($profileId),
        ), $this->timetable->check());
        $attempt($this->mendLines(...));
        $attempt($this->watch->look(...));

        return $failures === [] ? array_values(array_filter($created, is_string(...))) : throw $failures[0];
    }

    /** A process may have died between the end of one job and the message for the next. */
    private function mendLines(): void
    {
        $profiles = [];
        foreach ($this->jobs->active() as $job) {
            $this->line->resendIfLost($job);
            $profiles[] = $job->profileId;
        }
        array_map($this->line->advance(...), array_unique(array_filter($profiles)));
    }
}
