<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\ShuttleException;

/** Turns stored settings into engine options. `system:config:set` stores strings where the admin stores types. */
final class Settings
{
    /** @var array<string, int> */
    private const FILTERS = [
        'concurrency' => FILTER_VALIDATE_INT,
        'listDelimiter' => FILTER_UNSAFE_RAW,
        'categoryPathDelimiter' => FILTER_UNSAFE_RAW,
        'autoCreateCategories' => FILTER_VALIDATE_BOOL,
        'autoCreateCustomFields' => FILTER_VALIDATE_BOOL,
        'autoCreatePropertyOptions' => FILTER_VALIDATE_BOOL,
        'autoCreateManufacturers' => FILTER_VALIDATE_BOOL,
        'autoCreateVariantParents' => FILTER_VALIDATE_BOOL,
        'allowedHosts' => FILTER_UNSAFE_RAW,
        'mediaDownload' => FILTER_VALIDATE_BOOL,
        'mediaImportMode' => FILTER_UNSAFE_RAW,
        'mediaThumbnails' => FILTER_UNSAFE_RAW,
        'mediaWorkers' => FILTER_VALIDATE_INT,
        'mediaConnections' => FILTER_VALIDATE_INT,
        'mediaTimeout' => FILTER_VALIDATE_INT,
        'mediaMaxSize' => FILTER_VALIDATE_INT,
    ];

    private const EXPECTED = [
        FILTER_VALIDATE_INT => 'a whole number',
        FILTER_UNSAFE_RAW => 'text',
        FILTER_VALIDATE_BOOL => 'true or false',
    ];

    /**
     * @param array<array-key, mixed> $stored
     * @return array<string, scalar> without the settings that are not stored, for which the engine has defaults
     */
    public static function toOptions(array $stored): array
    {
        $options = [];
        foreach (self::FILTERS as $key => $filter) {
            if (($stored[$key] ?? '') === '') {
                continue;
            }
            /** @var ?scalar $value */
            $value = filter_var($stored[$key], $filter, FILTER_NULL_ON_FAILURE);
            $options[$key] = $value ?? throw ShuttleException::wrongSetting(
                Shop::SETTINGS_DOMAIN . ".{$key}",
                self::EXPECTED[$filter],
            );
        }

        return $options;
    }
}
