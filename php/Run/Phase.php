<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

enum Phase: string
{
    case Fetching = 'fetching';
    case Resolving = 'resolving';
    case Importing = 'importing';
    case Media = 'media';
    case Exporting = 'exporting';
    case Reindexing = 'reindexing';
    case Archiving = 'archiving';
    case Delivering = 'delivering';

    /** Shopware's share of the reindexing. */
    case HandingOver = 'hand-over';
}
