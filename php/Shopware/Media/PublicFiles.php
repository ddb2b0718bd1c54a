<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Media;

use League\Flysystem\Filesystem;
use League\Flysystem\FilesystemOperator;
use League\Flysystem\Visibility;
use Shopware\Core\Framework\Adapter\Filesystem\Plugin\CopyBatch;
use Shopware\Core\Framework\Adapter\Filesystem\Plugin\CopyBatchInput;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use Symfony\Component\Filesystem\Filesystem as Disk;

/** Shopware's public filesystem, by the quickest way that its adapter has. */
final readonly class PublicFiles
{
    /** @param array{type?: string, visibility?: string, config?: array{root?: string}} $settings */
    public function __construct(
        #[Autowire(service: 'shopware.filesystem.public')]
        private FilesystemOperator $filesystem,
        #[Autowire(param: 'shopware.filesystem.public')]
        private array $settings,
    ) {}

    /** @param array<string, string> $files by their new path; they may be gone afterwards */
    public function add(array $files): void
    {
        $root = $this->settings['config']['root'] ?? null;
        $isPlainFolder =
            ($this->settings['type'] ?? null) === 'local' && $this->filesystem::class === Filesystem::class;
        // `CopyBatch` sends many files to S3 at once, but leaves them private where its input has no visibility.
        if (!$isPlainFolder && property_exists(CopyBatchInput::class, 'visibility')) {
            $input = static fn(string $path, string $file): CopyBatchInput => new CopyBatchInput($file, [$path]);
            CopyBatch::copy($this->filesystem, ...array_map($input, array_keys($files), $files));

            return;
        }
        foreach ($files as $path => $file) {
            $isPlainFolder && $root !== null
                ? $this->move($file, $root, $path)
                : $this->filesystem->writeStream($path, fopen($file, mode: 'r'));
        }
    }

    public function delete(string $path): void
    {
        $this->filesystem->delete($path);
    }

    /** The adapter would write each byte a second time. It still sets all permissions. */
    private function move(string $file, string $root, string $path): void
    {
        $this->filesystem->createDirectory(dirname($path));
        (new Disk())->rename($file, "{$root}/{$path}", overwrite: true);
        $this->filesystem->setVisibility($path, $this->settings['visibility'] ?? Visibility::PUBLIC);
    }
}
