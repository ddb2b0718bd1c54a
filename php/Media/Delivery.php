<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Media;

/**
 * Files that the engine has loaded, judged and named.
 *
 * @psalm-type File = array{id: string, file: string, name: string, extension: string, mimeType: string, size: int, hash: string, replaces: bool}
 * @psalm-type Given = array{entity: string, uploadedAt: string, mode: string, workers: int, thumbnails: string, files: list<File>, ...}
 */
final readonly class Delivery
{
    /**
     * @param string $entity whose default folder takes new media
     * @param list<File> $files
     */
    private function __construct(
        public string $entity,
        public \DateTimeImmutable $uploadedAt,
        public string $mode,
        public int $workers,
        public bool $queuesThumbnails,
        public array $files,
    ) {}

    /** @param array<array-key, mixed> $question */
    public static function of(array $question): self
    {
        /** @var Given $question */
        return new self(
            $question['entity'],
            new \DateTimeImmutable("{$question['uploadedAt']} UTC"),
            $question['mode'],
            $question['workers'],
            $question['thumbnails'] === 'queued',
            $question['files'],
        );
    }
}
