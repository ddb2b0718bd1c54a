<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schema;

/** A file in migrations/, the one source of the plugin's tables for shops and for the sandbox. It holds one statement. */
final readonly class SqlMigration
{
    private const DIRECTORY = __DIR__ . '/../../migrations';

    private function __construct(
        public string $sql,
    ) {}

    /** @return list<self> oldest first */
    public static function all(): array
    {
        return self::matching('');
    }

    public static function createdAt(int $timestamp): self
    {
        return self::matching("{$timestamp}_")[0] ?? throw new \LogicException("migrations/ lacks {$timestamp}_*.sql");
    }

    /** The table that it creates, if any. */
    public function table(): ?string
    {
        $match = [];

        return preg_match('/CREATE TABLE IF NOT EXISTS `(\w+)`/', $this->sql, $match) === 1 ? $match[1] : null;
    }

    /** @return list<self> */
    private static function matching(string $prefix): array
    {
        $migrations = [];
        foreach ((array) scandir(self::DIRECTORY) as $name) {
            if (!is_string($name) || !fnmatch("{$prefix}*.sql", $name)) {
                continue;
            }
            $migrations[] = new self((string) file_get_contents(self::DIRECTORY . "/{$name}"));
        }

        return $migrations;
    }
}
