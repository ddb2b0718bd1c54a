<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Run\Strategy;
use Fujin\Shuttle\ShuttleException;

/** The options that say which entity a row is about, and what the row may do to it. */
final class StrategyOptions
{
    public const DESCRIPTIONS = [
        'match-by' => 'What finds a product: product_number, id, ean or custom.<name> [default: product_number]',
        'mode' => 'create or update skips the other rows [default: both]',
        'set-on-create' => 'Columns that only a new entity takes, such as name,description,active',
        'new-active' => 'yes or no: whether new products start active [default: as the row says, else yes]',
        'new-category' => 'The path or id of the category for new products whose row names none',
        'new-sales-channel' => 'The names or ids of the sales channels for new products whose row names none',
        'origin' => 'Whose columns the file has: fujin or shopware [default: auto]',
    ];

    /** @return array<string, bool|string|null> */
    public static function overrides(CommandLine $given): array
    {
        $matchBy = $given->text('match-by');
        if (!Strategy::isKey($matchBy)) {
            throw ShuttleException::wrongOption('match-by', (string) $matchBy, Strategy::KEYS);
        }
        $active = $given->choice('new-active', ['yes', 'no', '1', '0']);

        return [
            'matchBy' => $matchBy,
            'mode' => $given->choice('mode', Strategy::MODES),
            'setOnCreate' => $given->text('set-on-create'),
            'newActive' => $active === null ? null : filter_var($active, FILTER_VALIDATE_BOOL),
            'newCategory' => $given->text('new-category'),
            'newSalesChannel' => $given->text('new-sales-channel'),
            'origin' => $given->choice('origin', Strategy::ORIGINS),
        ];
    }
}
