<?php

declare(strict_types=1);

namespace Example\Marketplace;

use Fujin\Shuttle\Extension\Batch;
use Fujin\Shuttle\Extension\Row;
use Fujin\Shuttle\Native\Resolver;

/** A product's offer as the shop has it. */
final readonly class Offer
{
    public const TABLE = 'example_offer';

    private ?string $seller;

    private ?float $commission;

    /** @param ?array<string, int|string|null> $stored null while the product has none */
    public function __construct(
        private string $product,
        ?array $stored,
    ) {
        $this->seller = $stored['tag_id'] ?? null;
        $this->commission = self::decimal($stored['commission'] ?? null);
    }

    public function compare(Row $row, Batch $batch, Resolver $resolver): void
    {
        $cells = ['seller' => $this->seller, 'commission' => $this->commission, ...$row->values];
        $commission = self::decimal($cells['commission']);
        $fault = match (true) {
            $cells['seller'] === null => 'an offer needs a seller',
            $commission < 0 || $commission > 100 => "a commission of {$commission} is not between 0 and 100",
            default => null,
        };
        if ($fault !== null) {
            $batch->refused($row, $fault);

            return;
        }

        // After the checks, and not while planning, so that neither a bad row nor a dry run creates a seller.
        $seller = match (true) {
            !array_key_exists('seller', $row->values) => $this->seller,
            $batch->planning => $resolver->find('tag', $cells['seller']),
            default => $resolver->resolve('tag', $cells['seller']),
        };
        $offer = ['product_id' => $this->product, 'tag_id' => $seller, 'commission' => $commission];
        if ($this->seller === null) {
            $batch->created($row);
            $batch->insert(self::TABLE, [$offer]);
            // As a plugin must whose data shows on the product's page.
            $batch->reindex($this->product);

            return;
        }
        if ([$seller, $commission] !== [$this->seller, $this->commission]) {
            $batch->updated($row, ['commission' => $this->commission]);
            $batch->update(self::TABLE, ['product_id'], [$offer]);
            $batch->reindex($this->product);
        }
    }

    private static function decimal(float|int|string|null $value): ?float
    {
        return $value === null ? null : (float) $value;
    }
}
