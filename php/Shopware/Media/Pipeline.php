<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Port\MediaStore;
use Shopware\Core\Content\Media\File\FileSaver;
use Shopware\Core\Content\Media\File\MediaFile;
use Shopware\Core\Content\Media\MediaException;
use Shopware\Core\Content\Media\Subscriber\MediaDeletionSubscriber;
use Shopware\Core\Framework\Context;
use Shopware\Core\Framework\DataAbstractionLayer\EntityRepository;

/**
 * Shopware's own way for one file, with all its events.
 *
 * @psalm-import-type File from Delivery
 * @psalm-import-type Answer from MediaStore
 * @psalm-type Order = array{file: File, folder: ?string, thumbnails: bool}
 */
final readonly class Pipeline
{
    public function __construct(
        private EntityRepository $mediaRepository,
        private FileSaver $saver,
    ) {}

    /** @param File $file */
    public static function mediaFile(array $file): MediaFile
    {
        return new MediaFile($file['file'], $file['mimeType'], $file['extension'], $file['size'], $file['hash']);
    }

    /**
     * The media of a refused file goes with the journal's clean-up.
     *
     * @param Order $order
     * @return Answer
     */
    public function save(array $order): array|string
    {
        $file = $order['file'];
        $context = Context::createDefaultContext();
        $context->addState(...$order['thumbnails'] ? [] : [WithheldThumbnails::STATE]);
        if (!$file['replaces']) {
            $media = ['id' => $file['id'], 'private' => false, 'mediaFolderId' => $order['folder']];
            $this->mediaRepository->create([$media], $context);
        }
        try {
            $this->saver->persistFileToMedia(self::mediaFile($file), $file['name'], $file['id'], $context);
        } catch (MediaException $refusal) {
            return ['refused' => "is refused by Shopware: {$refusal->getMessage()}"];
        }

        return 'saved';
    }

    public function delete(string $id): void
    {
        $context = Context::createDefaultContext();
        $context->addState(MediaDeletionSubscriber::SYNCHRONE_FILE_DELETE);
        $this->mediaRepository->delete([['id' => $id]], $context);
    }
}
