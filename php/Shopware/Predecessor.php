<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Port\Shop;
use Shopware\Core\System\SystemConfig\SystemConfigService;

/** The original Fujin Shuttle plugin, whose tables and settings a shop may have. */
final class Predecessor
{
    private const NAME = 'FlyokaiFujinShuttle';

    private const TABLES = ['fujin_profile', 'fujin_profile_column', 'fujin_job', 'fujin_job_log'];

    public static function copySettings(SystemConfigService $config): void
    {
        /** @var array<string, scalar> $settings */
        $settings = $config->get(self::NAME . '.config') ?? [];
        // There is one native pool here.
        unset($settings['dbDriver']);
        if (($settings['mediaImportMode'] ?? null) === 'raw') {
            $settings['mediaImportMode'] = 'native';
        }
        $keys = array_map(static fn(string $key): string => Shop::SETTINGS_DOMAIN . ".{$key}", array_keys($settings));
        array_map($config->set(...), $keys, $settings);
    }

    /** @return list<string> the tables that it still needs, if it is installed */
    public static function tablesInUse(Connection $connection): array
    {
        $sql = 'SELECT 1 FROM plugin WHERE name = ? AND installed_at IS NOT NULL';

        return $connection->fetchOne($sql, [self::NAME]) === false ? [] : self::TABLES;
    }
}
