<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Doctrine\DBAL\Connection;

/**
 * Doctrine's parameters, read as PDO reads them, so that the engine reaches the same server in the same way.
 *
 * @psalm-type Parameters = array{host?: string, port?: int|string, unix_socket?: string, user?: string, password?: string, dbname?: string, driverOptions?: array<int, scalar>}
 */
final readonly class ConnectionSettings
{
    /** @param Parameters $parameters */
    private function __construct(
        #[\SensitiveParameter]
        private array $parameters,
    ) {}

    public static function of(Connection $connection): self
    {
        $parameters = $connection->getParams();
        /** @var Parameters $primary */
        $primary = $parameters['primary'] ?? $parameters;

        return new self($primary);
    }

    public function database(): string
    {
        return $this->parameters['dbname'] ?? '';
    }

    /** @return array<string, mixed> the `connection` part of the engine's request */
    public function toRequest(): array
    {
        $host = $this->parameters['host'] ?? '';
        // PDO takes a socket for `localhost`, whatever the port, and ignores `unix_socket` for any other host.
        $isLocal = $host === '' || $host === 'localhost';

        return [
            'host' => $isLocal ? 'localhost' : $host,
            'port' => (int) ($this->parameters['port'] ?? 3306),
            'socket' => $isLocal ? $this->parameters['unix_socket'] ?? self::defaultSocket() : null,
            'user' => $this->parameters['user'] ?? '',
            'password' => $this->parameters['password'] ?? '',
            'database' => $this->database(),
            'tls' => $this->tls(),
        ];
    }

    private static function defaultSocket(): string
    {
        $configured = (string) ini_get('pdo_mysql.default_socket');

        return $configured === '' ? '/tmp/mysql.sock' : $configured;
    }

    /** @return ?array<string, mixed> */
    private function tls(): ?array
    {
        $options = $this->parameters['driverOptions'] ?? [];
        $option = static fn(TlsOption $option): mixed => $options[$option->key()] ?? null;
        $files = ['ca' => $option(TlsOption::Ca), 'cert' => $option(TlsOption::Cert), 'key' => $option(TlsOption::Key)];
        // The engine has no setting for the last two, but they too turn TLS on in PDO.
        if (array_filter([...$files, $option(TlsOption::CaPath), $option(TlsOption::Cipher)]) === []) {
            return null;
        }

        return [...$files, 'verify' => (bool) ($option(TlsOption::Verify) ?? true)];
    }
}
