<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Doctrine\DBAL\Connection;

/**
 * Inserts rows without the DAL, so that no listener hears of them. Ids are binary.
 *
 * @phpstan-type Row = array<string, int|string|null>
 */
final class ProbeRows
{
    private const CURRENCY = 'b7d2554b0ce847cd82f3ac9bd1c0dfca';
    private const LIVE_VERSION = "\x0f\xa9\x1c\xe3\xe9\x6a\x4b\xc2\xbe\x4b\xd9\xce\x75\x2c\x34\x25";

    /** @var array<string, array<string, string>> what each table's rows get unasked */
    private array $defaults = [];

    public function __construct(
        private readonly Connection $connection,
    ) {}

    /**
     * @param Row $row
     * @param array<string, Row> $translations by language
     */
    public function entity(string $table, array $row, array $translations = []): string
    {
        $id = random_bytes(16);
        $this->link($table, ['id' => $id, ...$row]);
        foreach ($translations as $language => $texts) {
            $this->link("{$table}_translation", ["{$table}_id" => $id, 'language_id' => $language, ...$texts]);
        }

        return $id;
    }

    /** @param Row $row */
    public function link(string $table, array $row): void
    {
        $this->connection->insert($table, $row + ($this->defaults[$table] ??= $this->defaultsOf($table)));
    }

    /** @param list<string> $channels */
    public function show(string $product, array $channels): void
    {
        foreach ($channels as $channel) {
            $this->entity('product_visibility', [
                'product_id' => $product,
                'sales_channel_id' => $channel,
                'visibility' => 30,
            ]);
        }
    }

    /** @param list<string> $ids */
    public function assign(string $product, string $entity, array $ids): void
    {
        foreach ($ids as $id) {
            $this->link("product_{$entity}", ['product_id' => $product, "{$entity}_id" => $id]);
        }
    }

    public function tiers(string $product): void
    {
        $rule = $this->entity('rule', ['name' => 'Probe', 'priority' => 1]);
        foreach ([[1, 9, 18], [10, null, 16.5]] as [$start, $end, $gross]) {
            $this->entity('product_price', [
                'product_id' => $product,
                'rule_id' => $rule,
                'quantity_start' => $start,
                'quantity_end' => $end,
                'price' => self::price($gross),
            ]);
        }
    }

    public static function price(float $gross): string
    {
        $amounts = static fn(float $gross): array => [
            'currencyId' => self::CURRENCY,
            'gross' => $gross,
            'net' => $gross / 1.19,
            'linked' => true,
        ];
        $reduction = ['listPrice' => $amounts(2 * $gross), 'percentage' => ['net' => 50.0, 'gross' => 50.0]];

        return json_encode(['c' . self::CURRENCY => $amounts($gross) + $reduction], JSON_THROW_ON_ERROR);
    }

    /** @return list<string> */
    public function column(string $query): array
    {
        /** @var list<string> */
        return $this->connection->fetchFirstColumn($query);
    }

    /** @return array<string, string> */
    private function defaultsOf(string $table): array
    {
        $columns = $this->column("SHOW COLUMNS FROM {$table}");
        $versions = array_filter($columns, static fn(string $name): bool => str_ends_with($name, 'version_id'));

        return [
            ...array_fill_keys($versions, self::LIVE_VERSION),
            ...array_fill_keys(array_intersect($columns, ['created_at']), gmdate('Y-m-d H:i:s')),
        ];
    }
}
