<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\ProfileFacade;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:profile:list', description: 'Lists the profiles with their ids')]
final class ProfileListCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ProfileStore $profiles,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        foreach ($this->profiles->all() as $profile) {
            (new PlainText($output))->line(sprintf(
                '%s  %s  %-17s  %s',
                $profile->id,
                $profile->mode->value,
                $profile->dataType,
                $profile->name,
            ));
        }

        return ExitCode::Clean->value;
    }
}
