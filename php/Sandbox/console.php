<?php

declare(strict_types=1);

// Wires the plugin's commands without Shopware, on Debian's libraries. bin/console starts it.

use Fujin\Shuttle\Command\RunCommand;
use Fujin\Shuttle\Console\ExitCode;
use Fujin\Shuttle\Console\ResultPrinter;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Sandbox\SandboxDatabase;
use Fujin\Shuttle\Sandbox\SandboxShop;
use Fujin\Shuttle\Sandbox\SkippedHandOver;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Application;
use Symfony\Component\Console\Input\ArgvInput;
use Symfony\Component\Console\Output\ConsoleOutput;

require_once 'Symfony/Component/Console/autoload.php';
require_once 'Doctrine/DBAL/autoload.php';

spl_autoload_register(static function (string $class): void {
    $prefix = 'Fujin\\Shuttle\\';
    $file = dirname(__DIR__) . '/' . strtr(substr($class, strlen($prefix)), from: '\\', to: '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) {
        require $file;
    }
});

try {
    $connection = SandboxDatabase::fromEnvironment();
} catch (ShuttleException $failure) {
    (new ResultPrinter(new ArgvInput(), new ConsoleOutput()))->printFailure($failure);
    exit(ExitCode::Failed->value);
}

$application = new Application('Fujin Shuttle sandbox');
$application->add(new RunCommand(new ProfileFacade($connection, new SandboxShop($connection), new SkippedHandOver())));
$application->run();
