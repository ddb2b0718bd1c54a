<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Feed\Feeds;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:feeds', description: 'Lists the feeds with the number of their products')]
final class FeedCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly Feeds $feeds,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition(CommandLine::valueOptions([
            'forget' => 'A feed that shall own no product any more. The products stay as they are.',
        ]));
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $forgotten = (new CommandLine($input))->text('forget');
        if ($forgotten !== null && $this->feeds->forget($forgotten) === 0) {
            throw ShuttleException::wrongOption('forget', $forgotten, 'the name of a feed');
        }
        foreach ($this->feeds->all() as $feed) {
            (new PlainText($output))->line(vsprintf('%s: %d listed, %d missing, %d of them deactivated by it', $feed));
        }

        return ExitCode::Clean->value;
    }
}
