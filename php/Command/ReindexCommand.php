<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Reindex\ReindexOptions;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'fujin:shuttle:reindex', description: 'A fast dal:refresh:index for products and categories')]
final class ReindexCommand extends ShuttleCommand
{
    #[\Override]
    protected function configure(): void
    {
        $this->setHelp('Exit codes: 0 clean, 1 failed or stopped, 2 --check found stale data, 3 already running.');
        $this->setDefinition([
            new InputOption('check', description: 'Only report what is stale'),
            ...CommandLine::valueOptions([
                'batch-size' => 'Products in one transaction [default: 500]',
                'concurrency' => CommandLine::CONCURRENCY_HELP,
            ]),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $given = new CommandLine($input);
        $options = new ReindexOptions($given->flag('check'), $given->count('batch-size'), $given->count('concurrency'));

        return $this->watch($options, $input, $output);
    }
}
