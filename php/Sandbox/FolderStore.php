<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Sandbox;

use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Media\Journal;
use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Run\RunObserver;
use Symfony\Component\Filesystem\Filesystem;

/** Keeps media in var/public/, whatever the mode. Only Shopware knows their type, their folder and their thumbnails. */
final readonly class FolderStore implements MediaStore
{
    public function __construct(
        private Shop $shop,
    ) {}

    #[\Override]
    public function store(Delivery $delivery, Journal $journal): array
    {
        $files = new Filesystem();
        $answers = [];
        foreach ($delivery->files as $file) {
            $path = "media/{$file['id']}/{$delivery->uploadedAt->getTimestamp()}/{$file['name']}.{$file['extension']}";
            $journal->note([$file['id'] => $path]);
            $files->mkdir(dirname($this->locate($path)));
            $files->rename($file['file'], $this->locate($path));
            $answers[] = ['stored' => ['path' => $path, 'metaData' => ['hash' => $file['hash']]]];
        }

        return $answers;
    }

    #[\Override]
    public function deleteFile(string $path): void
    {
        (new Filesystem())->remove($this->locate($path));
    }

    #[\Override]
    public function deleteMedia(array $ids): void {}

    #[\Override]
    public function rest(): void {}

    #[\Override]
    public function settleThumbnails(string $owner, RunObserver $observer): bool
    {
        return true;
    }

    private function locate(string $path): string
    {
        return "{$this->shop->projectDirectory()}/var/public/{$path}";
    }
}
