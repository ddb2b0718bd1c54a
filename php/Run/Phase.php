<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

enum Phase: string
{
    case Resolving = 'resolving';
    case Importing = 'importing';
    case Media = 'media';
    case Exporting = 'exporting';
    case Reindexing = 'reindexing';

    /** Shopware's share of the reindexing. */
    case HandingOver = 'hand-over';
}
