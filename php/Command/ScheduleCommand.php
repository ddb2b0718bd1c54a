<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\PlainText;
use Fujin\Shuttle\Profile\Definitions;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\Profile;
use Fujin\Shuttle\Profile\ProfileStore;
use Fujin\Shuttle\Profile\Unattended;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schedule\Schedule;
use Fujin\Shuttle\Schedule\Timetable;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputArgument;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(
    name: 'fujin:shuttle:schedule',
    description: 'Lists the schedules with their next runs, or changes a profile\'s',
)]
final class ScheduleCommand extends ShuttleCommand
{
    public function __construct(
        ProfileFacade $facade,
        private readonly ProfileStore $profiles,
        private readonly Definitions $definitions,
        private readonly Timetable $timetable,
    ) {
        parent::__construct($facade);
    }

    #[\Override]
    protected function configure(): void
    {
        $this->setDefinition([
            new InputArgument('profile', InputArgument::OPTIONAL, CommandLine::PROFILE_HELP),
            ...CommandLine::valueOptions([
                'cron' => 'Minute, hour, day, month and weekday, such as "30 2 * * *"',
                'at' => 'One date and time, such as "2027-11-26 06:00"',
                'time-zone' => 'Of either, such as Europe/Berlin',
            ]),
            new InputOption(
                'paused',
                mode: InputOption::VALUE_NEGATABLE,
                description: 'Keep the schedule, but start nothing',
            ),
            new InputOption('remove', description: 'Remove the schedule'),
        ]);
    }

    #[\Override]
    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $line = new CommandLine($input);
        $changes = array_filter(
            [
                'cron' => $line->text('cron'),
                'at' => $line->text('at'),
                'timeZone' => $line->text('time-zone'),
                'paused' => $input->getOption('paused'),
            ],
            static fn(mixed $value): bool => $value !== null,
        );
        $id = (string) $input->getArgument('profile');
        if ($changes !== [] || $line->flag('remove')) {
            $profile = $id === '' ? throw Refusal::invalid('the profile', 'given') : $this->profiles->get($id);
            $this->change($profile, $line->flag('remove') ? null : $changes);
        }
        foreach ($id === '' ? $this->profiles->all() : [$this->profiles->get($id)] as $profile) {
            $this->printLine($profile, new PlainText($output));
        }

        return ExitCode::Clean->value;
    }

    /** @param ?array<string, mixed> $changes null removes the schedule */
    private function change(Profile $profile, ?array $changes): void
    {
        $options = array_diff_key($profile->options->values, ['schedule' => true]);
        if ($changes !== null) {
            $when = ['cron' => true, 'at' => true];
            $stored = Unattended::scheduleOf($profile)->values;
            $kept = array_intersect_key($changes, $when) === [] ? $stored : array_diff_key($stored, $when);
            $options['schedule'] = [...$kept, ...$changes];
        }
        $this->definitions->save(new Fields(['id' => $profile->id, 'options' => $options]));
    }

    private function printLine(Profile $profile, PlainText $text): void
    {
        $schedule = Schedule::of(Unattended::scheduleOf($profile));
        if ($schedule !== null) {
            $next =
                $this->timetable->view($profile->id)['nextRunAt'] ?? ($schedule->paused ? 'paused' : 'no further run');
            $text->line(sprintf('%s  %-25s  %-32s  %s', $profile->id, $next, $schedule->label, $profile->name));
        }
    }
}
