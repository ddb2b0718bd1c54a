<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The tables and rows of a fresh shop: the project's compact schema, or the dump of an installed Shopware. */
final readonly class Schema
{
    /** @param list<string> $files */
    private function __construct(
        private array $files,
    ) {}

    /** The schema that bin/test chose for this run. */
    public static function forTests(): self
    {
        $dump = getenv('TEST_SCHEMA');

        return $dump === false ? self::compact() : self::dump($dump);
    }

    public static function compact(): self
    {
        return new self((array) glob(Project::path('tests/schema/*.sql')));
    }

    public static function plugin(): self
    {
        return new self((array) glob(Project::path('migrations/*.sql')));
    }

    /** @param string $file a `.sql` or `.sql.gz` file without `USE` */
    public static function dump(string $file): self
    {
        return is_file($file) ? new self([$file]) : throw new \RuntimeException("There is no dump at {$file}");
    }

    public function loadInto(\PDO $connection): void
    {
        foreach ($this->files as $file) {
            $results = $connection->query(Project::read("compress.zlib://{$file}"));
            // An error in a later statement is only thrown when its result is asked for.
            do {
                $hasMore = $results->nextRowset();
            } while ($hasMore);
        }
    }
}
