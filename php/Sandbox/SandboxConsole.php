<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Fujin\Shuttle\Command\ExportCommand;
use Fujin\Shuttle\Command\ReindexCommand;
use Fujin\Shuttle\Command\RunCommand;
use Fujin\Shuttle\Command\TemplateCommand;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Reindex\Reindexer;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Application;
use Symfony\Component\Console\Input\ArgvInput;
use Symfony\Component\Console\Output\ConsoleOutput;

/** Wires the plugin's commands without Shopware. */
final class SandboxConsole
{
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
        $workplace = new Workplace($connection, new SandboxShop($connection));
        $facade = new ProfileFacade($workplace, new Reindexer($workplace, new SkippedHandOver()), $plugins);
        $application = new Application('Fujin Shuttle sandbox');
        $application->addCommands([
            new RunCommand($facade),
            new ExportCommand($facade),
            new TemplateCommand($facade),
            new ReindexCommand($facade),
        ]);

        return $application->run($input, $output);
    }
}
