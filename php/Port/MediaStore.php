<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Media\Journal;
use Fujin\Shuttle\Run\RunObserver;

/**
 * Where the files of media go.
 *
 * @psalm-type Stored = array{path: string, folderId?: ?string, metaData: ?array<array-key, mixed>, mediaType?: string, thumbnails?: ?string}
 * @psalm-type Answer = 'saved'|array{refused: string}|array{stored: Stored}
 */
interface MediaStore
{
    /**
     * Notes each path and media in the journal before it makes them.
     *
     * @return list<Answer> one for each file
     */
    public function store(Delivery $delivery, Journal $journal): array;

    public function deleteFile(string $path): void;

    /** @param list<string> $ids of media that `store()` has saved */
    public function deleteMedia(array $ids): void;

    /** Ends what `store()` has started. */
    public function rest(): void;

    /** For a run that has no hand-over. */
    public function settleThumbnails(string $owner, RunObserver $observer): bool;
}
