<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

/** A request about a profile, a job or a file that is turned down. The API answers with its code and status. */
final class Refusal extends \RuntimeException
{
    public const ALREADY_RUNNING = 'ALREADY_RUNNING';

    /** @param array<string, string> $parameters */
    public function __construct(
        public readonly string $kind,
        public readonly int $httpStatus,
        string $message,
        public readonly array $parameters = [],
    ) {
        parent::__construct($message);
    }

    public static function invalid(string $field, string $expected): self
    {
        return new self('INVALID', 400, "{$field} must be {$expected}", ['field' => $field]);
    }

    public static function path(string $path, string $alternative = ''): self
    {
        return new self('PATH_REFUSED', 400, "\"{$path}\" is not a path below var/fujin-shuttle/{$alternative}");
    }

    public static function noFile(?string $path): self
    {
        return new self('NO_FILE', 400, $path === null ? 'the profile has no file' : "there is no file {$path}");
    }

    public static function unreadableFile(string $reason): self
    {
        return new self('UNREADABLE_FILE', 400, $reason);
    }

    public static function notFound(string $what, string $id): self
    {
        return new self('NOT_FOUND', 404, "there is no {$what} {$id}");
    }

    public static function alreadyRunning(string $jobId): self
    {
        return new self(self::ALREADY_RUNNING, 409, "the profile's job {$jobId} has not ended", ['jobId' => $jobId]);
    }

    /** What is asked does not fit the state of a job or of its file. */
    public static function conflict(string $kind, string $message): self
    {
        return new self($kind, 409, $message);
    }

    /**
     * For values whose absence means something: a misspelt key must not pass for one that is left out.
     *
     * @param array<array-key> $given
     * @param list<string> $known
     */
    public static function unlessKeysAreKnown(array $given, array $known): void
    {
        foreach (array_diff($given, $known) as $key) {
            throw self::invalid((string) $key, 'left out; the keys are ' . implode(', ', $known));
        }
    }

    public static function unlessExtensionIsLoaded(): void
    {
        if (!extension_loaded('fujin_shuttle')) {
            throw new self('EXTENSION_MISSING', 503, ShuttleException::missingExtension()->getMessage());
        }
    }
}
