<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Feed;

use Fujin\Shuttle\Port\ProductRemover;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\DefinitionInstanceRegistry;

final readonly class DalRemover implements ProductRemover
{
    public function __construct(
        private DefinitionInstanceRegistry $definitions,
    ) {}

    #[\Override]
    public function remove(array $ids): void
    {
        $keys = array_map(static fn(string $id): array => ['id' => $id], $ids);
        $this->definitions->getRepository('product')->delete($keys, Context::createDefaultContext());
    }
}
