<?php

declare(strict_types=1);

namespace Example\Marketplace;

use Doctrine\DBAL\ArrayParameterType;
use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Extension\Claim;
use Fujin\Shuttle\Extension\OwnershipGuard;
use Fujin\Shuttle\Run\RunOptions;

/**
 * `seller-acme.csv` is the feed of the seller acme; any other file is the operator's. A product belongs to the seller of
 * its offer or, while it has none, to the seller whose name its number starts with. A variant needs its parent too.
 */
final readonly class SellerGuard implements OwnershipGuard
{
    public function __construct(
        private Connection $connection,
    ) {}

    #[\Override]
    public function appliesTo(RunOptions $run): bool
    {
        return self::sellerOf($run) !== null;
    }

    #[\Override]
    public function refusals(RunOptions $run, array $claims): array
    {
        $seller = self::sellerOf($run);
        $sellers = $this->sellers($claims);
        $owns = static fn(string $number, ?string $id): bool => (
            ($sellers[$id ?? ''] ?? strstr($number, needle: '-', before_needle: true)) === $seller
        );

        $refusals = [];
        foreach ($claims as $position => $claim) {
            if ($claim->parentNumber !== null && !$owns($claim->parentNumber, $claim->parentId)) {
                $refusals[$position] = "its parent {$claim->parentNumber} does not belong to {$seller}";
            }
            if (!$owns($claim->productNumber, $claim->productId)) {
                $refusals[$position] = "{$claim->productNumber} does not belong to {$seller}";
            }
        }

        return $refusals;
    }

    private static function sellerOf(RunOptions $run): ?string
    {
        $name = pathinfo($run->file, PATHINFO_FILENAME);

        return str_starts_with($name, 'seller-') ? substr($name, strlen('seller-')) : null;
    }

    /**
     * @param list<Claim> $claims
     * @return array<string, string> by product id
     */
    private function sellers(array $claims): array
    {
        $ids = array_filter([...array_column($claims, 'productId'), ...array_column($claims, 'parentId')]);

        return $this->connection->fetchAllKeyValue(
            'SELECT LOWER(HEX(o.product_id)), t.name FROM example_offer o JOIN tag t ON t.id = o.tag_id
             WHERE o.product_id IN (?)',
            [array_map(hex2bin(...), $ids)],
            [ArrayParameterType::STRING],
        );
    }
}
