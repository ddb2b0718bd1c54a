<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Media\Journal;
use Fujin\Shuttle\Port\MediaStore;
use Shopware\Core\Content\Media\Aggregate\MediaThumbnail\MediaThumbnailCollection;
use Shopware\Core\Content\Media\Core\Application\AbstractMediaPathStrategy;
use Shopware\Core\Content\Media\Core\Event\MediaLocationEvent;
use Shopware\Core\Content\Media\Core\Params\MediaLocationStruct;
use Shopware\Core\Content\Media\Event\MediaFileExtensionWhitelistEvent;
use Shopware\Core\Content\Media\Metadata\MetadataLoader;
use Shopware\Core\Content\Media\TypeDetector\TypeDetector;
use Shopware\Core\Framework\Context;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\DependencyInjection\Attribute\AutowireIterator;
use Symfony\Contracts\EventDispatcher\EventDispatcherInterface;

/**
 * What `FileSaver` does with a file, by the same services, but without the DAL. The engine writes the rows.
 *
 * @psalm-import-type File from Delivery
 * @psalm-import-type Answer from MediaStore
 */
final readonly class NativeFiles
{
    /**
     * @param list<string> $extensions
     * @param iterable<\Shopware\Core\Content\Media\File\AbstractFileContentValidator> $validators none before 6.7
     */
    public function __construct(
        private PublicFiles $files,
        private AbstractMediaPathStrategy $strategy,
        private TypeDetector $types,
        private MetadataLoader $metadata,
        private EventDispatcherInterface $events,
        #[Autowire(param: 'shopware.filesystem.allowed_extensions')]
        private array $extensions,
        #[AutowireIterator('shopware.media.file_content.validator')]
        private iterable $validators,
        #[Autowire(param: 'shopware.media.remote_thumbnails.enable')]
        private bool $hasRemoteThumbnails,
    ) {}

    /**
     * False for a file that Shopware wants to look into.
     *
     * @param File $file
     */
    public function takes(array $file): bool
    {
        foreach ($this->validators as $validator) {
            if ($validator->supports(Pipeline::mediaFile($file))) {
                return false;
            }
        }

        return $file['extension'] !== 'svg';
    }

    /**
     * @param array<int, File> $files
     * @return array<int, Answer> with the same keys
     */
    public function store(array $files, \DateTimeImmutable $time, ?string $folder, Journal $journal): array
    {
        $whitelist = new MediaFileExtensionWhitelistEvent($this->extensions, Context::createDefaultContext());
        $this->events->dispatch($whitelist);
        $extensions = array_map(mb_strtolower(...), $whitelist->getWhitelist());
        $allowed = array_filter($files, static fn(array $file): bool => in_array(
            $file['extension'],
            $extensions,
            strict: true,
        ));

        $paths = $this->paths($allowed, $time);
        $answers = array_map(fn(array $file): array => (
            array_key_exists($file['id'], $paths)
                ? ['stored' => ['path' => $paths[$file['id']], 'folderId' => $folder, ...$this->describe($file)]]
                : ['refused' => "is a {$file['extension']} file, which the shop's allowed_extensions do not name"]
        ), $files);
        $journal->note($paths);
        $targets = array_map(static fn(array $file): string => $paths[$file['id']], $allowed);
        $this->files->add(array_combine($targets, array_column($allowed, 'file')));

        return $answers;
    }

    /**
     * @param array<int, File> $files
     * @return array<string, string> by id
     */
    private function paths(array $files, \DateTimeImmutable $time): array
    {
        $locations = [];
        foreach ($files as $file) {
            $locations[$file['id']] = new MediaLocationStruct($file['id'], $file['extension'], $file['name'], $time);
        }
        $this->events->dispatch(new MediaLocationEvent($locations));

        return $this->strategy->generate($locations);
    }

    /**
     * @param File $file
     * @return array{metaData: ?array<array-key, mixed>, mediaType: string, thumbnails: ?string}
     */
    private function describe(array $file): array
    {
        $mediaFile = Pipeline::mediaFile($file);
        $type = $this->types->detect($mediaFile);

        return [
            'metaData' => $this->metadata->loadFromFile($mediaFile, $type),
            'mediaType' => serialize($type),
            // As `MediaIndexer` leaves it.
            'thumbnails' => $this->hasRemoteThumbnails ? null : serialize(new MediaThumbnailCollection()),
        ];
    }
}
