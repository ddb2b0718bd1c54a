<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Command\ExportCommand;
use Fujin\Shuttle\Command\FeedCommand;
use Fujin\Shuttle\Command\JobListCommand;
use Fujin\Shuttle\Command\ProfileExportCommand;
use Fujin\Shuttle\Command\ProfileImportCommand;
use Fujin\Shuttle\Command\ProfileListCommand;
use Fujin\Shuttle\Command\ProfileTestCommand;
use Fujin\Shuttle\Command\PushKeyCommand;
use Fujin\Shuttle\Command\ReindexCommand;
use Fujin\Shuttle\Command\ResumeCommand;
use Fujin\Shuttle\Command\RunCommand;
use Fujin\Shuttle\Command\RunProfileCommand;
use Fujin\Shuttle\Command\ScheduleCommand;
use Fujin\Shuttle\Command\TemplateCommand;
use Fujin\Shuttle\Command\UndoCommand;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\Port\HandOver;
use Fujin\Shuttle\Port\Listeners;
use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\Port\ProductRemover;
use Fujin\Shuttle\Port\Queue;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Application;
use Symfony\Component\Console\Input\ArgvInput;
use Symfony\Component\Console\Output\ConsoleOutput;

/** Wires the plugin's commands without Shopware. */
final class SandboxConsole
{
    private const COMMANDS = [
        RunCommand::class,
        RunProfileCommand::class,
        JobListCommand::class,
        ResumeCommand::class,
        ExportCommand::class,
        UndoCommand::class,
        TemplateCommand::class,
        ReindexCommand::class,
        ProfileListCommand::class,
        ProfileExportCommand::class,
        ProfileImportCommand::class,
        ProfileTestCommand::class,
        ScheduleCommand::class,
        PushKeyCommand::class,
        FeedCommand::class,
    ];

    public static function run(Plugins $plugins): int
    {
        $input = new ArgvInput();
        $output = new ConsoleOutput();
        try {
            $connection = SandboxDatabase::fromEnvironment();
        } catch (ShuttleException $failure) {
            (new ResultPrinter($input, ResultPrinter::besideData($input, $output)))->printFailure($failure);

            return ExitCode::Failed->value;
        }
        $services = new Services(self::ports($connection, $plugins));
        $application = new Application('Fujin Shuttle sandbox');
        foreach (self::COMMANDS as $command) {
            $application->add($services->get($command));
        }

        return $application->run($input, $output);
    }

    /** @return array<class-string, object> what stands in for a shop's services */
    public static function ports(Connection $connection, Plugins $plugins): array
    {
        return [
            Connection::class => $connection,
            Plugins::class => $plugins,
            Listeners::class => $plugins->listeners,
            TypeRegistry::class => $plugins->types,
            Shop::class => new SandboxShop($connection),
            HandOver::class => new SkippedHandOver(),
            MediaStore::class => new FolderStore(new SandboxShop($connection)),
            ProductRemover::class => new SqlRemover($connection),
            Queue::class => new NoQueue(),
        ];
    }
}
