<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Queue;

use Shopware\Core\Framework\MessageQueue\AsyncMessageInterface;

/** Invites a worker to do the pending work of runs that are gone. */
final readonly class HandOverMessage implements AsyncMessageInterface {}
