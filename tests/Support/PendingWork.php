<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** What runs owe to Shopware's indexers. The sandbox never hands it over, so it stays in its table. */
final readonly class PendingWork
{
    /** The engine has derived all that it can, and Shopware must still hear of these. */
    public const NEW_PRODUCTS = 'new_products';
    public const PRODUCTS = 'derived_products:0';
    public const CATEGORIES = 'derived_categories:0';

    public function __construct(
        private Sql $sql,
    ) {}

    /** @return array<string, list<int|string|null>> by kind, the sorted product numbers and category and rule names */
    public function names(): array
    {
        $names = $this->sql->pairs(
            'SELECT id, product_number FROM product UNION SELECT id, name FROM rule
            UNION SELECT category_id, name FROM category_translation WHERE name IS NOT NULL',
        );
        $work = [];
        foreach ($this->sql->rows('SELECT kind, ids FROM fujin_pending_work ORDER BY kind') as $row) {
            foreach (str_split((string) $row['ids'], length: 16) as $id) {
                $work[$row['kind']][$id] = $names[$id];
            }
        }

        return array_map(static function (array $entities): array {
            sort($entities);

            return $entities;
        }, $work);
    }

    public function settle(): void
    {
        $this->sql->execute('DELETE FROM fujin_pending_work');
    }
}
