<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Takes the locks of Shopware's checkout, in its order: the line items' transaction, and then `StockStorage::alter`. */
final readonly class Checkout
{
    private const DEADLOCK = '40001';

    /** As often as Shopware's RetryableQuery tries. */
    private const TRIES = 10;

    public function __construct(
        private Sql $sql,
    ) {}

    /** @param list<string> $products binary ids in the order of the cart, one unit of each */
    public function order(array $products): void
    {
        // A line item's foreign key holds its product like this.
        $this->retried(function () use ($products): void {
            $this->sql->execute('START TRANSACTION');
            foreach ($products as $id) {
                $this->sql->column(
                    'SELECT 1 FROM product WHERE id = ? AND version_id = ? LOCK IN SHARE MODE',
                    $id,
                    Shop::live(),
                );
            }
            $this->sql->execute('COMMIT');
        });
        foreach ($products as $id) {
            $this->retried(fn(): mixed => $this->sql->execute(
                'UPDATE product SET stock = stock - 1, available_stock = stock, sales = sales + 1, updated_at = NOW()
                 WHERE id = ? AND version_id = ?',
                $id,
                Shop::live(),
            ));
        }
        $marks = implode(', ', array_fill(0, count($products), value: '?'));
        $this->retried(fn(): mixed => $this->sql->execute(
            "UPDATE product p LEFT JOIN product up ON up.id = p.parent_id AND up.version_id = p.version_id
             SET p.updated_at = NOW(), p.available = NOT COALESCE(p.is_closeout, up.is_closeout, 0)
                 OR p.stock >= COALESCE(p.min_purchase, up.min_purchase, 1)
             WHERE p.version_id = ? AND p.id IN ({$marks})",
            Shop::live(),
            ...$products,
        ));
    }

    /** @param \Closure(): mixed $step */
    private function retried(\Closure $step, int $tries = self::TRIES): void
    {
        try {
            $step();
        } catch (\PDOException $error) {
            $error->getCode() === self::DEADLOCK && $tries > 1 ? $this->retried($step, $tries - 1) : throw $error;
        }
    }
}
