<?php

declare(strict_types=1);

// Declarations of the `fujin_shuttle` extension, for editors and analyzers. Never loaded.

namespace Fujin\Shuttle\Native;

/**
 * A run on the engine's own threads. Requests and answers are JSON; see docs/engine-interface.md.
 * Releasing the object stops the run and waits for it.
 */
final class Run
{
    /** @throws OptionException */
    public static function start(#[\SensitiveParameter] string $request): Run {}

    /** Waits until the run ends or has a question, at most for the given time. Returns what is new. */
    public function poll(int $milliseconds): string {}

    /** Answers a question of the last poll, with JSON. */
    public function answer(int $id, string $answer): void {}

    /** Asks the run to end at the next batch boundary. */
    public function stop(): void {}

    /**
     * Waits for the end and returns the report.
     *
     * @throws EngineException
     */
    public function report(): string {}
}

final class DataTypes
{
    /** @return list<string> the built-in types */
    public static function names(): array {}

    /**
     * The columns and first rows of a file, as JSON; see docs/engine-interface.md.
     *
     * @throws EngineException
     */
    public static function inspect(string $request): string {}

    // @mago-expect lint:no-boolean-flag-parameter
    /**
     * The header of a file of this type as CSV, with example rows if wanted.
     *
     * @param list<array{name: string, kind: string, example?: list<string>}>|null $fields of a plugin's type
     * @throws OptionException
     */
    public static function template(string $name, bool $example, ?array $fields = null): string {}
}

/**
 * Bulk reads and writes on any table of the shop, over connections of its own. Ids and other binary values are hex,
 * decimals and JSON are text. Only live rows are seen; version ids and timestamps are filled in.
 */
final class Depot
{
    /**
     * @param array<string, mixed> $connection as in a run's request
     * @throws EngineException
     */
    public static function connect(#[\SensitiveParameter] array $connection): Depot {}

    /** A UUIDv7, greater than each one before. */
    public static function newId(): string {}

    /**
     * @return list<string>
     * @throws EngineException
     */
    public function columns(string $table): array {}

    /**
     * @param list<string> $columns
     * @param array<string, scalar|list<int|string>|null>|null $filter by column; one entry may list any number of values
     * @return list<array<string, int|string|null>>
     * @throws EngineException
     */
    public function select(string $table, array $columns, ?array $filter = null): array {}

    /**
     * All in one transaction: the inserts, then the updates, then the deletes. `keys` find the rows to update or delete.
     *
     * @param list<array{action: string, table: string, keys?: list<string>, rows: list<array<string, mixed>>}> $writes
     * @throws EngineException
     */
    public function write(array $writes): void {}
}

/**
 * Names to ids, by the rules of an import. The kinds are `category` (a path), `manufacturer`, `property_group`,
 * `property_option` (`Group:Option`), `tag`, `tax`, `unit`, `delivery_time`, `sales_channel`, `rule` and `custom_field`.
 * The names of a kind are read once, on first use.
 */
final class Resolver
{
    /**
     * @param array<string, mixed>|null $options as in a run's request, like the next two
     * @param array<string, mixed>|null $shop
     * @throws EngineException
     */
    public static function open(
        Depot $depot,
        ?array $options = null,
        ?array $shop = null,
        ?string $owner = null,
    ): Resolver {}

    /** @throws EngineException a ReferenceException if the name is ambiguous */
    public function find(string $kind, string $name): ?string {}

    /**
     * Creates what is missing at once, where the options allow that.
     *
     * @throws EngineException a ReferenceException if the name is ambiguous or cannot be created
     */
    public function resolve(string $kind, string $name): string {}

    /**
     * @param list<string> $numbers
     * @return array<array-key, string> the id for each number that the shop has; PHP makes a numeric key an int
     * @throws EngineException
     */
    public function products(array $numbers): array {}
}

/** The base of all errors, and by itself a fault in the engine. */
class EngineException extends \Exception {}

/** An option has a value that cannot work. */
class OptionException extends EngineException {}

/** A file cannot be read or written. */
class FileException extends EngineException {}

/** The database is out of reach or refuses the run as a whole. */
class DatabaseException extends EngineException {}

/** A name fits several entities, or none and cannot be created. */
class ReferenceException extends EngineException {}
