<?php

declare(strict_types=1);

namespace Example\Marketplace;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Extension\Backend;
use Fujin\Shuttle\Extension\Batch;
use Fujin\Shuttle\Extension\Field;
use Fujin\Shuttle\Extension\FieldKind;
use Fujin\Shuttle\Extension\RequestHandler;
use Fujin\Shuttle\Extension\Row;
use Fujin\Shuttle\Extension\TemplateContributor;

/** `--type=offers`: who sells a product, and at what commission. A seller is a tag, which is created if missing. */
final readonly class OfferType implements TemplateContributor, RequestHandler
{
    public function __construct(
        private Connection $connection,
    ) {}

    #[\Override]
    public function dataType(): string
    {
        return 'offers';
    }

    #[\Override]
    public function fields(): array
    {
        return [
            new Field('product_number', example: ['acme-1', 'acme-2']),
            new Field('seller', example: ['acme', 'acme']),
            new Field('commission', FieldKind::Decimal, ['12.5', '']),
        ];
    }

    #[\Override]
    public function compare(Batch $batch, Backend $backend): void
    {
        $numbers = array_map(static fn(Row $row): string => (string) $row->values['product_number'], $batch->rows);
        $products = $backend->resolver()->products($numbers);
        $stored = $backend->depot()->select(
            Offer::TABLE,
            ['product_id', 'tag_id', 'commission'],
            [
                'product_id' => array_values($products),
            ],
        );
        $offers = array_column($stored, column_key: null, index_key: 'product_id');

        foreach ($batch->rows as $position => $row) {
            $product = $products[$numbers[$position]] ?? null;
            if ($product === null) {
                $batch->refused($row, "no product has the number \"{$numbers[$position]}\"");
                continue;
            }
            (new Offer($product, $offers[$product] ?? null))->compare($row, $batch, $backend->resolver());
        }
    }

    #[\Override]
    public function page(?string $after, int $limit, Backend $backend): array
    {
        return $this->connection->fetchAllAssociative(
            "SELECT p.product_number, t.name AS seller, o.commission FROM example_offer o
             JOIN product p ON p.id = o.product_id AND p.version_id = o.product_version_id JOIN tag t ON t.id = o.tag_id
             WHERE p.product_number > ? ORDER BY p.product_number LIMIT {$limit}",
            [$after ?? ''],
        );
    }
}
