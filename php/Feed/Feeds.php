<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Feed;

use Fujin\Shuttle\Schema\Tables;

/** What the feeds remember, outside a run. */
final readonly class Feeds
{
    /** The engine's `Standing`. */
    public const LISTED = 1;

    private const MISSING = 2;

    private const LEFT_ALONE = 3;

    public function __construct(
        private Tables $tables,
    ) {}

    /** @return list<array<string, int|float|string|null>> each with `feed`, `listed`, `missing` and `deactivated` */
    public function all(): array
    {
        return $this->tables->rows('SELECT m.feed, SUM(m.standing = ?) listed, SUM(m.standing <> ?) missing, COUNT(d.feed) deactivated
             FROM fujin_feed_product m LEFT JOIN fujin_deactivation d ON d.product_id = m.product_id AND d.feed = m.feed
             GROUP BY m.feed ORDER BY m.feed', [self::LISTED, self::LISTED]);
    }

    /** @return int how many products it owned */
    public function forget(string $feed): int
    {
        return $this->tables->execute('DELETE FROM fujin_feed_product WHERE feed = ?', [$feed]);
    }

    /** @param list<string> $productIds those that cleanup has not deactivated cost one look-up */
    public function leaveAlone(array $productIds): void
    {
        foreach (array_chunk($productIds, length: 500) as $ids) {
            $ids = $this->tables->column(
                'SELECT HEX(product_id) FROM fujin_deactivation WHERE product_id ' . self::among($ids),
                $ids,
            );
            if ($ids === []) {
                continue;
            }
            $this->tables->execute(
                'UPDATE fujin_feed_product SET standing = ? WHERE standing = ? AND product_id ' . self::among($ids),
                [self::LEFT_ALONE, self::MISSING, ...$ids],
            );
            $this->tables->execute('DELETE FROM fujin_deactivation WHERE product_id ' . self::among($ids), $ids);
        }
    }

    /** @param list<string> $ids */
    private static function among(array $ids): string
    {
        return 'IN (' . implode(', ', array_fill(0, count($ids), value: 'UNHEX(?)')) . ')';
    }
}
