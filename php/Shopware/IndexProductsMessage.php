<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware;

use Shopware\Core\Framework\MessageQueue\AsyncMessageInterface;

/** Invites a worker to take a row of pending work. The ids stay in the row, so the message is always small. */
final readonly class IndexProductsMessage implements AsyncMessageInterface
{
    public function __construct(
        public string $owner,
        public string $row,
        public string $kind,
        public int $mask,
        public int $size,
    ) {}
}
