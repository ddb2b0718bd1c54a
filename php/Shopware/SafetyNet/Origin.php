<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\SafetyNet;

/** Tells a plugin's code from that of Shopware and its libraries. Shopware's paid extensions are plugins too. */
final class Origin
{
    private const NATIVE = '/^\\\\?(Shopware\\\\(Core|Storefront|Elasticsearch)|Symfony|Doctrine|Twig|Monolog|Psr|Cocur)\\\\/';

    public static function isForeign(string $class): bool
    {
        return preg_match(self::NATIVE, $class) !== 1;
    }

    public static function classOf(mixed $listener): string
    {
        /** @var object|string $owner */
        $owner = is_array($listener) ? $listener[0] : $listener;

        return is_object($owner) ? $owner::class : $owner;
    }
}
