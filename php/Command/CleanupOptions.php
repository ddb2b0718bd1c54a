<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\ShuttleException;

/** The options of docs/cleanup.md, in the console and in profiles. */
final class CleanupOptions
{
    public const DESCRIPTIONS = [
        'feed' => 'The name of the feed that the file belongs to, which then owns its products',
        'cleanup' => 'deactivate or delete the products that the feed has listed and now lacks; implies --track',
        'max-missing' => 'Percent of the feed\'s products that cleanup may deactivate [default: 20]',
        'delete-after' => 'Days from deactivating a product to deleting it [default: 30]',
    ];

    public const LIMIT = 'maxMissing';

    private const ACTIONS = ['deactivate', 'delete'];

    private const MOST_DAYS = 3650;

    private const NAME = 'a name of at most 64 letters from a to z, digits, "-", "_" and "."';

    /** @return array<string, int|string|null> */
    public static function overrides(CommandLine $given): array
    {
        $feed = $given->text('feed');
        $cleanup = $given->choice('cleanup', self::ACTIONS);
        if ($feed === null && $cleanup !== null) {
            throw new ShuttleException('--cleanup needs --feed, which says whose products it may touch');
        }

        return [
            'feed' => self::isName($feed)
                ? $feed
                : throw ShuttleException::wrongOption('feed', (string) $feed, self::NAME),
            'cleanup' => $cleanup,
            self::LIMIT => $given->count('max-missing', 0, 100),
            'deleteAfter' => $given->count('delete-after', 0, self::MOST_DAYS),
        ];
    }

    /** @return array<string, int|string|null> */
    public static function ofProfile(Fields $given): array
    {
        $cleanup = $given->choice('cleanup', self::ACTIONS);
        $feed = $given->text('feed') ?? ($cleanup === null ? null : $given->missing('feed'));

        return [
            'feed' => self::isName($feed) ? $feed : throw Refusal::invalid('options.feed', self::NAME),
            'cleanup' => $cleanup,
            self::LIMIT => $given->int(self::LIMIT, 0, 100),
            'deleteAfter' => $given->int('deleteAfter', 0, self::MOST_DAYS),
        ];
    }

    private static function isName(?string $feed): bool
    {
        return $feed === null || preg_match('/^[A-Za-z0-9_.-]{1,64}$/D', $feed) === 1;
    }
}
