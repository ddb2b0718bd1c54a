<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Schedule\Tick;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(
    name: 'fujin:shuttle:tick',
    description: 'Queues the runs that are due and raises alerts, as the scheduled task does',
)]
final class TickCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly Tick $tick,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $output->writeln($this->tick->run());

        return ExitCode::Clean->value;
    }
}
