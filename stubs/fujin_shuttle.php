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

    /** Waits until the run ends, at most for the given time. Returns its progress and new log entries. */
    public function poll(int $milliseconds): string {}

    /** Asks the run to end at the next batch boundary. */
    public function stop(): void {}

    /**
     * Waits for the end and returns the report.
     *
     * @throws EngineException
     */
    public function report(): string {}
}

/** The base of all errors, and by itself a fault in the engine. */
class EngineException extends \Exception {}

/** An option has a value that cannot work. */
class OptionException extends EngineException {}

/** A file cannot be read or written. */
class FileException extends EngineException {}

/** The database is out of reach or refuses the run as a whole. */
class DatabaseException extends EngineException {}
