<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Schema;
use Fujin\Shuttle\Tests\Support\Sql;

/** Holds the compact schema against the real one that the suite runs on. */
final class CompactSchemaTest extends ImportTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        if (getenv('TEST_SCHEMA') === false || !$this->shop->hasColumn('product', 'type')) {
            self::markTestSkipped('This needs the schema of Shopware 6.7');
        }
    }

    public function test_it_declares_nothing_that_shopware_6_7_does_not(): void
    {
        $compact = $this->database->server->createDatabase(Schema::compact());

        self::assertSame(
            [],
            array_values(array_diff(self::declarations($compact->sql), self::declarations($this->sql))),
        );
    }

    public function test_its_product_tables_lack_nothing(): void
    {
        $compact = $this->database->server->createDatabase(Schema::compact());
        $tables = implode('|', $compact->sql->column("SHOW TABLES LIKE 'product%'"));
        $cutDown = 'product_(feature_set|review|download|media|search_config|search_config_field)';
        $real = preg_grep("/^(?!{$cutDown} )({$tables}) /", self::declarations($this->sql));

        self::assertSame([], array_values(array_diff($real, self::declarations($compact->sql))));
    }

    /** @return list<int|string|null> one line for each column, unique key and foreign key */
    private static function declarations(Sql $sql): array
    {
        return [
            ...$sql->column("SELECT CONCAT_WS(' ', table_name, column_name, REGEXP_REPLACE(column_type, 'int[(][0-9]+[)]', 'int'), is_nullable, collation_name, HEX(column_default))
                FROM information_schema.columns WHERE table_schema = DATABASE()"),
            ...$sql->column(
                "SELECT CONCAT_WS(' ', table_name, 'key', GROUP_CONCAT(column_name ORDER BY ordinal_position), MAX(referenced_table_name))
                FROM information_schema.key_column_usage WHERE table_schema = DATABASE() GROUP BY table_name, constraint_name",
            ),
            ...$sql->column(
                "SELECT CONCAT_WS(' ', table_name, 'to', referenced_table_name, update_rule, delete_rule)
                FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()",
            ),
        ];
    }
}
