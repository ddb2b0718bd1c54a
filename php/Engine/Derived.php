<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

/**
 * Who computed which part of the indexers' data. Parts go by Shopware's names.
 *
 * @psalm-type Answer = array{native: list<string>, fallbacks: array<string, string>, left: array<string, array{count: int, reason: string}>, stale: array<string, array{count: int, examples: list<string>}>, editions: array<string, string>}
 */
final readonly class Derived
{
    /**
     * @param list<string> $native
     * @param array<string, string> $fallbacks why a whole part went to Shopware's indexer
     * @param array<string, array{count: int, reason: string}> $left single entities that went there
     * @param array<string, array{count: int, examples: list<string>}> $stale what a reindex found to differ
     * @param array<string, string> $editions the Shopware release whose format a part follows
     */
    public function __construct(
        public array $native = [],
        public array $fallbacks = [],
        public array $left = [],
        public array $stale = [],
        public array $editions = [],
    ) {}

    /** @param Answer $answer */
    public static function from(array $answer): self
    {
        return new self(
            $answer['native'],
            $answer['fallbacks'],
            $answer['left'],
            $answer['stale'],
            $answer['editions'],
        );
    }
}
