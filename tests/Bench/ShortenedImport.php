<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Support\Database;
use Fujin\Shuttle\Tests\Support\Folder;

/** A product file without each tenth row, for a shop that has the whole file. */
final readonly class ShortenedImport implements Workload
{
    private Folder $folder;

    public function __construct(
        private ProductImport $whole,
    ) {
        $this->folder = new Folder();
        [$source, $target] = [new \SplFileObject($whole->file()), new \SplFileObject($this->file(), mode: 'w')];
        for ($row = 0; $row <= $whole->rows(); ++$row) {
            $cells = (array) $source->fgetcsv(escape: '');
            if ($row === 0 || ($row % 10) !== 0) {
                $target->fputcsv($cells, escape: '');
            }
        }
    }

    public function file(): string
    {
        return $this->folder->path('shortened.csv');
    }

    public function rows(): int
    {
        return $this->whole->rows() - intdiv($this->whole->rows(), num2: 10);
    }

    public function arguments(): array
    {
        return ['fujin:shuttle:run', $this->file(), '--reindex=none'];
    }

    /** The side without a feed has no members. */
    public function verify(Database $database): array
    {
        $count = static fn(string $condition): int => (int) $database->sql->value("SELECT COUNT(*)
            FROM fujin_feed_product m JOIN product p ON p.id = m.product_id WHERE {$condition}");
        $missing = $count('TRUE') === 0 ? 0 : $this->whole->rows() - $this->rows();
        if ($count('m.standing <> 1 AND p.active = 0') !== $missing) {
            throw new \RuntimeException("The {$missing} missing products are not inactive");
        }

        return $this->whole->verify($database);
    }
}
