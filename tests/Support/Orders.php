<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Places orders, with only as much as tells how many units are still open. */
final readonly class Orders
{
    /** What a real schema requires besides. */
    private const FILLERS = [
        'currency_id' => 'id',
        'language_id' => 'id',
        'sales_channel_id' => 'id',
        'billing_address_id' => 'id',
        'billing_address_version_id' => 'id',
        'price' => '{}',
        'shipping_costs' => '{}',
        'order_date_time' => '2020-01-01',
        'identifier' => 'item',
        'label' => 'Item',
    ];

    public function __construct(
        private Sql $sql,
    ) {}

    /** @param string|null $version of a draft, as the admin makes one while an order is edited */
    public function place(string $number, int $quantity, string $state = 'open', ?string $version = null): void
    {
        $version ??= Shop::live();
        $product = (new StoredProduct($this->sql, $number))->id;
        $this->sql->execute('SET foreign_key_checks = 0');
        $stateId = $this->add('state_machine_state', [
            'state_machine_id' => random_bytes(16),
            'technical_name' => $state,
        ]);
        $this->add('order_line_item', [
            'version_id' => $version,
            'order_id' => $this->add('order', ['version_id' => $version, 'state_id' => $stateId]),
            'order_version_id' => $version,
            'product_id' => $product,
            'product_version_id' => Shop::live(),
            'referenced_id' => bin2hex($product),
            'type' => 'product',
            'quantity' => $quantity,
        ]);
        $this->sql->execute('SET foreign_key_checks = 1');
    }

    /** @param array<string, int|string|null> $row */
    private function add(string $table, array $row): string
    {
        $required = $this->sql->column("SHOW COLUMNS FROM `{$table}` WHERE `Null` = 'NO'");

        return (new Shop($this->sql))->add($table, $row + array_intersect_key(self::FILLERS, array_flip($required)));
    }
}
