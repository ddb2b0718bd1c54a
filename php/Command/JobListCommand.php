<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Job\Housekeeping;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\ProfileFacade;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

/** A run that is killed never prints its job's id. */
#[AsCommand(name: 'fujin:shuttle:job:list', description: 'Lists the newest jobs with their ids')]
final class JobListCommand extends ShuttleCommand
{
    private const JOBS = 25;

    public function __construct(
        ProfileFacade $facade,
        private readonly JobStore $jobs,
        private readonly Housekeeping $housekeeping,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $this->housekeeping->reap();
        foreach ($this->jobs->page(profileId: null, status: null, offset: 0, limit: self::JOBS) as $job) {
            (new PlainText($output))->line(sprintf(
                '%s  %.16s  %-11s  %3d%%  %s',
                $job->id,
                (string) $job->row->text('created_at'),
                $job->status->value,
                $job->row->int('progress'),
                $job->undoes === null
                    ? $job->row->text('profile_name') ?? basename((string) $job->plan?->stored['file'])
                    : "undo of {$job->undoes}",
            ));
        }

        return ExitCode::Clean->value;
    }
}
