<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The one database of a test process. Loading a schema takes seconds, so only changed tables are put back. */
final class FreshShop
{
    private static ?self $instance = null;

    private readonly Snapshot $snapshot;

    /** @var array<string, list<array<string, int|string|null>>> */
    private array $rows = [];

    private function __construct(
        private readonly Database $database,
    ) {
        // The console would create the plugin's tables, but later than the snapshot.
        Schema::plugin()->loadInto($database->sql->pdo);
        $this->snapshot = new Snapshot($database->sql);
        foreach ($this->snapshot->tables() as $table) {
            $this->rows[$table] = $database->sql->rows("SELECT * FROM `{$table}`");
        }
    }

    public static function database(): Database
    {
        self::$instance ??= new self(Server::forTests()->createDatabase(Schema::forTests()));
        self::$instance->restore();

        return self::$instance->database;
    }

    private function restore(): void
    {
        $sql = $this->database->sql;
        foreach ($sql->column('SHOW TRIGGERS') as $trigger) {
            $sql->execute("DROP TRIGGER `{$trigger}`");
        }
        $sql->execute('SET foreign_key_checks = 0');
        $sql->pdo->beginTransaction();
        foreach ($this->snapshot->changedTables() as $table) {
            $sql->execute("DELETE FROM `{$table}`");
            foreach ($this->rows[$table] as $row) {
                $sql->insert($table, $row);
            }
        }
        $sql->pdo->commit();
        $sql->execute('SET foreign_key_checks = 1');
    }
}
