<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

/** Packs whole families into indexing messages, because Shopware's indexer handles only the ids that it is given. */
final class Families
{
    /** @var array<string, true> Only the large ones, so that memory stays flat. */
    private array $alreadyPacked = [];

    public function __construct(
        private readonly ProductQueries $queries,
    ) {}

    /**
     * A family above the size makes a pack of its own, and only once, however many batches touched it.
     *
     * @param list<string> $roots
     * @return iterable<list<string>> each with its roots first
     */
    public function pack(array $roots, int $size): iterable
    {
        $variantCounts = $this->queries->variantCounts($roots);
        $pack = [];
        $packed = 0;
        foreach ($roots as $root) {
            $members = 1 + (int) ($variantCounts[$root] ?? 0);
            if ($members > $size) {
                yield from $this->once($root);
                continue;
            }
            if (($packed + $members) > $size) {
                yield $this->withVariants($pack);
                $pack = [];
                $packed = 0;
            }
            $pack[] = $root;
            $packed += $members;
        }
        if ($pack !== []) {
            yield $this->withVariants($pack);
        }
    }

    /** @return list<list<string>> */
    private function once(string $root): array
    {
        if (array_key_exists($root, $this->alreadyPacked)) {
            return [];
        }
        $this->alreadyPacked[$root] = true;

        return [$this->withVariants([$root])];
    }

    /**
     * @param list<string> $roots
     * @return list<string>
     */
    private function withVariants(array $roots): array
    {
        return [...$roots, ...$this->queries->variants($roots)];
    }
}
