<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Push\PushKeys;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(
    name: 'fujin:shuttle:push-key',
    description: 'Lists, creates or revokes the keys with which systems push to a profile',
)]
final class PushKeyCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ProfileStore $profiles,
        private readonly PushKeys $keys,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition([
            new InputArgument('profile', InputArgument::REQUIRED, CommandLine::PROFILE_HELP),
            ...CommandLine::valueOptions([
                'create' => 'Print a new key, this once, for the system of this name',
                'revoke' => 'Delete the key with this id',
            ]),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        [$line, $text] = [new CommandLine($input), new PlainText($output)];
        $profile = $this->profiles->get((string) $input->getArgument('profile'));
        $name = (new Fields(['--create' => $line->text('create')]))->text('--create');
        $revoked = $line->text('revoke');
        if ($revoked !== null) {
            $this->keys->revoke($profile->id, $revoked);
        }
        if ($name !== null) {
            $output->writeln($this->keys->create($profile->id, $name)['key'], OutputInterface::VERBOSITY_QUIET);

            return ExitCode::Clean->value;
        }
        foreach ($this->keys->of($profile->id) as $key) {
            $text->line(sprintf('%s  %-29s  %s', $key['id'], $key['usedAt'] ?? 'never used', $key['name']));
        }

        return ExitCode::Clean->value;
    }
}
