<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** A limit that a run exceeds: `count` is more than `percent` of `of`. */
final readonly class Breach
{
    /** The `errorCode` of a run that a limit has ended before its first write. */
    public const ERROR_CODE = 'LIMIT_EXCEEDED';

    /** @param string $limit the option that sets it */
    public function __construct(
        public string $limit,
        public int $count,
        public int $of,
        public int $percent,
        public string $message,
    ) {}

    /** @param list<self> $breaches */
    public static function words(array $breaches): string
    {
        return implode('; ', array_map(static fn(self $breach): string => $breach->message, $breaches));
    }
}
