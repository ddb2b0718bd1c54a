<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** The products whose cached pages show something that Shopware does not tag them with. Ids are hex. */
final readonly class DependentPages
{
    public function __construct(
        private ProductQueries $queries,
    ) {}

    /**
     * @param list<string> $products
     * @return list<string>
     */
    public function crossSelling(array $products): array
    {
        $from = 'product_cross_selling_assigned_products a JOIN product_cross_selling c ON c.id = a.cross_selling_id';

        return $this->queries->ids('c.product_id', "{$from} WHERE a.product_id IN (?)", $products);
    }

    /**
     * @param list<string> $streams
     * @return list<string>
     */
    public function crossSellingStreams(array $streams): array
    {
        return $this->queries->ids('product_id', 'product_cross_selling WHERE product_stream_id IN (?)', $streams);
    }

    /**
     * Only for rules that were written themselves, not for those that merely gained or lost a tier. Ask before the rule
     * indexer has run.
     *
     * @param list<string> $rules
     * @return list<string>
     */
    public function pricedBy(array $rules): array
    {
        $recorded = "SELECT MIN(created_at) FROM fujin_pending_work WHERE kind = 'rules'";

        return $this->queries->ids(
            'p.product_id',
            "rule r STRAIGHT_JOIN product_price p ON p.rule_id = r.id
            WHERE r.id IN (?) AND (r.payload IS NULL OR r.updated_at >= ({$recorded}) - INTERVAL 1 SECOND)",
            $rules,
        );
    }
}
