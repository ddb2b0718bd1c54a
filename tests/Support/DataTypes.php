<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

final class DataTypes
{
    /** In the order in which a catalog moves: each needs only those before it. */
    public const ALL = [
        'rules',
        'entities_metadata',
        'category',
        'product',
        'product_variants',
        'product_extra',
        'inventory',
    ];
}
