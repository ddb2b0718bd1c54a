<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Api\PlaceApi;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(
    name: 'fujin:shuttle:profile:test',
    description: 'Connects to a profile\'s source or target, and lists the files that it would take',
)]
final class ProfileTestCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly PlaceApi $places,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition([
            new InputArgument('profile', InputArgument::REQUIRED, CommandLine::PROFILE_HELP),
            ...CommandLine::valueOptions(['forget' => 'The name of an imported file, which then counts as new']),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $id = (string) $input->getArgument('profile');
        $forgotten = (new CommandLine($input))->text('forget');
        if ($forgotten !== null) {
            $this->places->forget($id, new Fields(['name' => $forgotten]));
        }
        $test = $this->places->test(new Fields(['id' => $id]));
        if ($test['error'] !== null) {
            throw new ShuttleException($test['error']);
        }
        $out = new PlainText($output);
        $out->line('The connection works.');
        foreach ($test['files'] as $file) {
            $out->line(sprintf(
                '%-7s  %20s  %10s  %s',
                $file['state'],
                $file['modifiedAt'] ?? '',
                $file['size'] ?? '',
                $file['name'],
            ));
        }
        $more = $test['total'] - count($test['files']);
        if ($more > 0) {
            $out->line("... and {$more} more");
        }

        return ExitCode::Clean->value;
    }
}
