<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Media;

use Fujin\Shuttle\Engine\Workplace;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Port\MediaStore;
use Fujin\Shuttle\Schema\Tables;

/** What a journal names and the database does not: files that were replaced, or stored for a row that never came. */
final readonly class Litter
{
    public function __construct(
        private Workplace $workplace,
        private Tables $tables,
        private MediaStore $store,
    ) {}

    public function removeAbandoned(): void
    {
        array_map(
            $this->remove(...),
            array_filter(array_map(Journal::abandoned(...), Storage::entries($this->folder()))),
        );
    }

    public function remove(Journal $journal): void
    {
        foreach ($journal->chunks() as $entries) {
            $current = $this->paths(array_column($entries, 'id'));
            $files = array_filter($entries, static fn(array $it): bool => $it['path'] !== ($current[$it['id']] ?? ''));
            array_map($this->store->deleteFile(...), array_diff(array_column($files, 'path'), ['']));
            $saved = array_filter($entries, static fn(array $it): bool => $it['path'] === '');
            $this->store->deleteMedia($this->unclaimed(array_column($saved, 'id')));
        }
        $journal->remove();
    }

    /**
     * @param list<string> $ids
     * @return array<string, string> by id
     */
    public function paths(array $ids): array
    {
        /** @var array<string, string> */
        return array_column($this->select("LOWER(HEX(id)) AS id, COALESCE(path, '') AS path", $ids), 'path', 'id');
    }

    /**
     * @param list<string> $ids
     * @return list<string> those that no source leads to, unless a product or category has got them since
     */
    private function unclaimed(array $ids): array
    {
        $users = array_map(
            static fn(string $table): string => " AND NOT EXISTS (SELECT 1 FROM {$table} WHERE media_id = m.id)",
            ['fujin_media_source', 'product_media', 'category'],
        );

        /** @var list<string> */
        return array_column($this->select('LOWER(HEX(id)) AS id', $ids, implode('', $users)), 'id');
    }

    /**
     * @param list<string> $ids
     * @return list<array<string, int|float|string|null>>
     */
    private function select(string $columns, array $ids, string $condition = ''): array
    {
        $marks = implode(', ', array_fill(0, count($ids), value: 'UNHEX(?)'));

        return (
            $ids === []
                ? []
                : $this->tables->rows("SELECT {$columns} FROM media m WHERE id IN ({$marks}){$condition}", $ids)
        );
    }

    /** A copy of the shop's database may use the same files, and knows nothing of this one's media. */
    public function folder(): string
    {
        return $this->workplace->varPath('tmp/media-' . md5($this->workplace->connectionSettings()->database()));
    }
}
