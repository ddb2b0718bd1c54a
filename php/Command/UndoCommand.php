<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Job\ConsoleJobs;
use Fujin\Shuttle\Job\Job;
use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Job\Undos;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Run\RunObserver;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Helper\QuestionHelper;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;
use Symfony\Component\Console\Question\ConfirmationQuestion;

#[AsCommand(name: 'fujin:shuttle:undo', description: 'Takes back what a tracked import did')]
final class UndoCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly Undos $undos,
        private readonly ConsoleJobs $jobs,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setHelp(
            'It asks first, unless -n is given. Exit codes: 0 all undone, 1 failed or stopped, 2 something was left.',
        );
        $this->setDefinition([
            new InputArgument('job', InputArgument::REQUIRED, 'The id that the import printed'),
            CommandLine::jsonOption(),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $job = $this->undos->check((string) $input->getArgument('job'));
        if ($input->isInteractive() && !self::confirms($job, $input, $output)) {
            throw new ShuttleException('nothing was undone; answer yes, or pass -n');
        }
        $undo = $this->undos->waitingFor($job) ?? $this->undos->create($job->id, Starter::console());
        $options = $undo->plan?->options() ?? throw new \LogicException('A new job has a plan');
        $run = fn(RunObserver $observer): RunResult => $this->jobs->run($undo->id, $observer);

        return ExitCode::of($this->show($options, $run, $input, $output), $options)->value;
    }

    private static function confirms(Job $job, InputInterface $input, OutputInterface $output): bool
    {
        PlainText::errorsOf($output)->line(sprintf(
            'The import of %s on %s UTC created %d and updated %d rows.',
            basename((string) $job->plan?->stored['file']),
            substr((string) $job->row->text('created_at'), offset: 0, length: 16),
            $job->counts()->created,
            $job->counts()->updated,
        ));
        $cleanup = $job->counts()->cleanup;
        if ($cleanup !== null) {
            PlainText::errorsOf($output)->line("{$cleanup->line()}. Deleted products do not come back.");
        }

        return (
            (new QuestionHelper())->ask($input, $output, new ConfirmationQuestion('Undo it? [y/N] ', false)) === true
        );
    }
}
