<?php

declare(strict_types=1);

namespace Fujin\Shuttle\File;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\ShuttleException;

/** Collects the chunks of an upload, in any order. Each is a file named by its index, so a repeat only replaces it. */
final readonly class Chunks
{
    private const MOST = 100_000;

    private const ABANDONED_AFTER_SECONDS = 86_400;

    public function __construct(
        private Storage $storage,
    ) {}

    /**
     * @param Fields $given `uploadId`, `index` and `total`
     * @param \Closure(list<string>): void $complete gets the chunks in order once all are there, and never again
     * @return array{complete: bool, received: int}
     */
    public function add(string $profileId, Fields $given, string $chunk, \Closure $complete): array
    {
        $uploadId = (string) $given->text('uploadId');
        if (preg_match('/^[A-Za-z0-9_-]{8,64}$/D', $uploadId) !== 1) {
            throw Refusal::invalid('uploadId', '8 to 64 letters, digits, hyphens or underscores');
        }
        $total = $given->int('total', 1, self::MOST) ?? $given->missing('total');
        $index = $given->int('index', 0, $total - 1) ?? $given->missing('index');
        $this->removeAbandoned();

        $folder = $this->storage->folder("chunks/{$profileId}-{$uploadId}-{$total}");
        // Held until this method returns.
        $lock = fopen("{$folder}/lock", mode: 'c');
        if ($lock === false || !flock($lock, LOCK_EX)) {
            throw ShuttleException::cannotWrite($folder, 'it cannot be locked');
        }
        if (is_file("{$folder}/done")) {
            return ['complete' => true, 'received' => $total];
        }
        $this->storage->files->remove("{$folder}/unfinished");
        Uploads::concatenate([$chunk], "{$folder}/unfinished");
        $this->storage->files->rename("{$folder}/unfinished", "{$folder}/{$index}.part", overwrite: true);

        $parts = array_filter(Storage::entries($folder), static fn(string $path): bool => str_ends_with(
            $path,
            '.part',
        ));
        if (count($parts) === $total) {
            sort($parts, SORT_NATURAL);
            $complete($parts);
            $this->storage->files->touch("{$folder}/done");
            $this->storage->files->remove($parts);
        }

        return ['complete' => count($parts) === $total, 'received' => count($parts)];
    }

    private function removeAbandoned(): void
    {
        $this->storage->files->remove(array_filter(
            Storage::entries($this->storage->folder('chunks')),
            static fn(string $folder): bool => (int) filemtime($folder) < (time() - self::ABANDONED_AFTER_SECONDS),
        ));
    }
}
