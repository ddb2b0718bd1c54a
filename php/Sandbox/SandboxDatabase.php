<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Doctrine\DBAL\Configuration;
use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Driver;
use Doctrine\DBAL\Driver\Middleware;
use Doctrine\DBAL\DriverManager;
use Doctrine\DBAL\Exception\MalformedDsnException;
use Doctrine\DBAL\Tools\DsnParser;
use Fujin\Shuttle\Engine\TlsOption;
use Fujin\Shuttle\ShuttleException;

/** Connects by the environment variables that Shopware's MySQLFactory reads. */
final class SandboxDatabase implements Middleware
{
    public static function fromEnvironment(): Connection
    {
        try {
            $parameters = (new DsnParser())->parse((string) getenv('DATABASE_URL'));
        } catch (MalformedDsnException) {
            $parameters = [];
        }
        if (($parameters['dbname'] ?? '') === '' || ($parameters['host'] ?? '') === '') {
            throw ShuttleException::wrongSetting(
                'DATABASE_URL',
                'mysql://user:password@host:port/database, percent-encoded',
            );
        }
        $parameters['driver'] = 'pdo_mysql';
        $parameters['charset'] = 'utf8mb4';
        $parameters['driverOptions'] = self::driverOptions() + ($parameters['driverOptions'] ?? []);

        return DriverManager::getConnection($parameters, (new Configuration())->setMiddlewares([new self()]));
    }

    #[\Override]
    public function wrap(Driver $driver): Driver
    {
        return new TableCreatingDriver($driver);
    }

    /** @return array<int, scalar> */
    private static function driverOptions(): array
    {
        $options = array_filter([
            \PDO::ATTR_STRINGIFY_FETCHES => true,
            \PDO::ATTR_TIMEOUT => 5,
            TlsOption::Ca->key() => getenv('DATABASE_SSL_CA'),
            TlsOption::Cert->key() => getenv('DATABASE_SSL_CERT'),
            TlsOption::Key->key() => getenv('DATABASE_SSL_KEY'),
        ]);
        if ((bool) getenv('DATABASE_SSL_DONT_VERIFY_SERVER_CERT')) {
            $options[TlsOption::Verify->key()] = false;
        }

        return $options;
    }
}
