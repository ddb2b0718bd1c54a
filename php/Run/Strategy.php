<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** The values that the options of docs/strategies.md take, on the console and in a profile. */
final class Strategy
{
    public const KEYS = 'one of product_number, id, ean, custom.<name>';

    public const MODES = ['both', 'create', 'update'];

    public const ORIGINS = ['auto', 'fujin', 'shopware'];

    public static function isKey(?string $matchBy): bool
    {
        return $matchBy === null || preg_match('/^(product_number|id|ean|custom\.\S.*)$/D', $matchBy) === 1;
    }
}
