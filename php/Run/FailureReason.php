<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

use Doctrine\DBAL\Exception\ConnectionException;
use Doctrine\DBAL\Exception\DriverException;
use Fujin\Shuttle\Native\EngineException;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\ShuttleException;
use Symfony\Component\Console\Exception\ExceptionInterface as ConsoleException;
use Symfony\Component\Filesystem\Exception\IOException;

/** Words a failure as one line. Never as a trace, whose arguments could hold the database's password. */
final class FailureReason
{
    public static function of(\Throwable $failure): string
    {
        $message = $failure->getMessage();

        return match (true) {
            $failure instanceof ShuttleException,
            $failure instanceof Refusal,
            $failure instanceof IOException,
            $failure instanceof EngineException,
            $failure instanceof ConsoleException,
                => $message,
            $failure instanceof ConnectionException => 'cannot reach the database: ' . self::driverMessage($failure),
            $failure instanceof DriverException => 'database error: ' . self::driverMessage($failure),
            default => sprintf('%s (%s in %s:%d)', $message, $failure::class, $failure->getFile(), $failure->getLine()),
        };
    }

    private static function driverMessage(DriverException $failure): string
    {
        return ($failure->getPrevious() ?? $failure)->getMessage();
    }
}
