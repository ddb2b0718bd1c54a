<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\Shop;

final readonly class SandboxShop implements Shop
{
    public function __construct(
        private Connection $connection,
    ) {}

    #[\Override]
    public function projectDirectory(): string
    {
        $given = (string) getenv('SANDBOX_ROOT');

        return $given === '' ? dirname(__DIR__, levels: 2) : $given;
    }

    #[\Override]
    public function settings(): array
    {
        $prefix = self::SETTINGS_DOMAIN . '.';
        /** @var array<string, string> $rows */
        $rows = $this->connection->fetchAllKeyValue(
            'SELECT configuration_key, configuration_value FROM system_config
             WHERE sales_channel_id IS NULL AND configuration_key LIKE ?',
            ["{$prefix}%"],
        );
        $settings = [];
        foreach ($rows as $key => $json) {
            /** @var array{_value?: mixed} $stored */
            $stored = json_decode($json, associative: true, flags: JSON_THROW_ON_ERROR);
            $settings[substr($key, strlen($prefix))] = $stored['_value'] ?? null;
        }

        return $settings;
    }

    /** Only a shop's container knows them, so the engine's defaults apply. */
    #[\Override]
    public function writeRules(): array
    {
        return [];
    }
}
