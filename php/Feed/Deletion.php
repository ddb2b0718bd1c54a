<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Feed;

use Fujin\Shuttle\Port\ProductRemover;
use Fujin\Shuttle\Run\FailureReason;
use Fujin\Shuttle\Schema\Tables;

/** Deletes what the engine has chosen. That may be minutes ago, so each product is checked again under lock. */
final readonly class Deletion
{
    /** In any version, since an order or a product may be open for editing. */
    private const OBSTACLES = [
        'it has been changed meanwhile' => 'NOT EXISTS (SELECT 1 FROM fujin_deactivation d JOIN product p
            ON p.id = d.product_id AND p.version_id = d.product_version_id WHERE p.active = 0 AND p.id = UNHEX(?))',
        'a feed lists it' =>
            'EXISTS (SELECT 1 FROM fujin_feed_product WHERE product_id = UNHEX(?) AND standing = '
                . Feeds::LISTED
                . ')',
        'it has been ordered' => 'EXISTS (SELECT 1 FROM order_line_item WHERE product_id = UNHEX(?))',
        'it has variants that stay' => 'EXISTS (SELECT 1 FROM product WHERE parent_id = UNHEX(?))',
    ];

    public function __construct(
        private Tables $tables,
        private ProductRemover $remover,
    ) {}

    /**
     * @param array<array-key, mixed> $question the engine's
     * @return list<?string> why each product stays, or null
     */
    public function answer(array $question): array
    {
        /** @var array{ids: list<string>, ...} $question */
        return $this->delete($question['ids']);
    }

    /**
     * @param list<string> $ids
     * @return list<?string>
     */
    private function delete(array $ids): array
    {
        try {
            return $this->tables->transaction(fn(): array => $this->attempt($ids));
        } catch (\Exception $refusal) {
            return (
                count($ids) === 1
                    ? [FailureReason::of($refusal)]
                    : array_merge(...array_map(fn(string $id): array => $this->delete([$id]), $ids))
            );
        }
    }

    /**
     * @param list<string> $ids
     * @return list<?string>
     */
    private function attempt(array $ids): array
    {
        // All locks first: the first plain read fixes what the transaction sees.
        foreach ($ids as $id) {
            $this->tables->column('SELECT 1 FROM product WHERE id = UNHEX(?) FOR UPDATE', [$id]);
        }
        $obstacles = array_map($this->obstacle(...), $ids);
        $free = array_values(array_diff_key($ids, array_filter($obstacles)));
        foreach ($free as $id) {
            $this->tables->execute('DELETE FROM fujin_feed_product WHERE product_id = UNHEX(?)', [$id]);
        }
        if ($free !== []) {
            $this->remover->remove($free);
        }

        return $obstacles;
    }

    private function obstacle(string $id): ?string
    {
        foreach (self::OBSTACLES as $obstacle => $condition) {
            if ($this->tables->number("SELECT {$condition}", [$id]) === 1) {
                return $obstacle;
            }
        }

        return null;
    }
}
