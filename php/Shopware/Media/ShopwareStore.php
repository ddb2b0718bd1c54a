<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Doctrine\DBAL\Connection;
use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Media\Journal;
use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\Reindex\PendingWork;
use Fujin\Shuttle\Reindex\StopRequested;
use Fujin\Shuttle\Run\RunObserver;

/**
 * Picks each file's way into the shop.
 *
 * @psalm-import-type Answer from MediaStore
 * @psalm-import-type File from Delivery
 */
final readonly class ShopwareStore implements MediaStore
{
    public function __construct(
        private Connection $connection,
        private NativeFiles $native,
        private PublicFiles $files,
        private Pipeline $pipeline,
        private Workers $workers,
        private Thumbnails $thumbnails,
    ) {}

    #[\Override]
    public function store(Delivery $delivery, Journal $journal): array
    {
        $folder = $this->folderOf($delivery->entity);
        $own = array_filter(
            $delivery->files,
            fn(array $file): bool => $delivery->mode === 'native' && $this->native->takes($file),
        );
        $others = array_diff_key($delivery->files, $own);
        $new = array_filter($others, static fn(array $file): bool => !$file['replaces']);
        $journal->note(array_fill_keys(array_column($new, 'id'), value: ''));
        $orders = array_map(static fn(array $file): array => [
            'file' => $file,
            'folder' => $folder,
            'thumbnails' => $delivery->queuesThumbnails,
        ], $others);

        $answers = $this->native->store($own, $delivery->uploadedAt, $folder, $journal);
        $answers += $delivery->mode === 'worker'
            ? $this->workers->save($orders, $delivery->workers)
            : array_map($this->pipeline->save(...), $orders);
        ksort($answers);

        /** @var list<Answer> */
        return array_values($answers);
    }

    #[\Override]
    public function deleteFile(string $path): void
    {
        $this->files->delete($path);
    }

    #[\Override]
    public function deleteMedia(array $ids): void
    {
        array_map($this->pipeline->delete(...), $ids);
    }

    #[\Override]
    public function rest(): void
    {
        $this->workers->stop();
    }

    #[\Override]
    public function settleThumbnails(string $owner, RunObserver $observer): bool
    {
        $pending = new PendingWork($this->connection, $owner);
        $pending->adoptOrphans();
        try {
            $this->thumbnails->settle($pending, $observer);
        } catch (StopRequested) {
            return false;
        }

        return true;
    }

    /** Its configuration has the thumbnails' sizes. */
    private function folderOf(string $entity): ?string
    {
        /** @var string|false $folder */
        $folder = $this->connection->fetchOne(
            'SELECT LOWER(HEX(f.id)) FROM media_folder f JOIN media_default_folder d ON d.id = f.default_folder_id WHERE d.entity = ?',
            [$entity],
        );

        return $folder === false ? null : $folder;
    }
}
