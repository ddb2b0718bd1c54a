<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Run\RunLock;
use Fujin\Shuttle\ShuttleException;

/** The shop and the database that the engine works in: the part that all its requests share. */
final readonly class Workplace
{
    public function __construct(
        private Connection $connection,
        public Shop $shop,
    ) {}

    /**
     * @param array<string, mixed> $job the other keys of docs/engine-interface.md
     * @return string holds the database's password
     */
    public function request(array $job): string
    {
        $json = json_encode([
            ...$job,
            'workDirectory' => $this->varPath('tmp'),
            'connection' => $this->connectionSettings()->toRequest(),
            'shop' => (object) $this->shop->writeRules(),
        ]);

        return $json === false ? throw ShuttleException::requestIsNotUtf8() : $json;
    }

    /**
     * @param array<string, bool|int|string> $overrides
     * @return array<string, scalar>
     */
    public function options(array $overrides): array
    {
        $settings = $this->shop->settings();
        // The option adds to the setting.
        if (is_string($overrides['allowedHosts'] ?? null) && is_string($settings['allowedHosts'] ?? null)) {
            $overrides['allowedHosts'] .= ",{$settings['allowedHosts']}";
        }

        return [...Settings::toOptions(array_diff_key($settings, $overrides)), ...$overrides];
    }

    public function connectionSettings(): ConnectionSettings
    {
        return ConnectionSettings::of($this->connection);
    }

    /** @return ?RunLock null if the same job is running */
    public function lock(string ...$job): ?RunLock
    {
        return RunLock::acquire($this->connection, $this->connectionSettings()->database(), ...$job);
    }

    public function varPath(string $name): string
    {
        return "{$this->shop->projectDirectory()}/var/fujin-shuttle/{$name}";
    }
}
