<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** A row of `fujin_pending_work`, without its ids. */
final readonly class WorkRow
{
    /**
     * @param string $id in hex
     * @param int $mask of the parts that are left to Shopware, for the derived kinds
     * @param int $size the number of its ids
     */
    public function __construct(
        public string $id,
        public WorkKind $kind,
        public int $mask,
        public int $size,
    ) {}
}
