<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The content of a database at one moment, told apart by table checksums, which takes only milliseconds. */
final readonly class Snapshot
{
    /** @var array<string, int|string|null> */
    private array $checksums;

    public function __construct(
        private Sql $sql,
    ) {
        $this->checksums = $this->checksums();
    }

    /** @return list<string> the tables that differ from what they were, timestamps included */
    public function changedTables(): array
    {
        return array_keys(array_diff_assoc($this->checksums(), $this->checksums));
    }

    /** @return list<string> */
    public function tables(): array
    {
        return array_keys($this->checksums);
    }

    /** @return array<string, int|string|null> */
    private function checksums(): array
    {
        $tables = $this->sql->column('SHOW TABLES');
        sort($tables);

        $checksums = array_combine($tables, $this->sql->pairs('CHECKSUM TABLE `' . implode('`, `', $tables) . '`'));
        // MariaDB's checksum of this table, which has a generated column, can change without a write.
        $checksums['product_keyword_dictionary'] = $this->sql->value(
            'SELECT SUM(CRC32(CONCAT(id, language_id, BINARY keyword))) FROM product_keyword_dictionary',
        );

        return $checksums;
    }
}
