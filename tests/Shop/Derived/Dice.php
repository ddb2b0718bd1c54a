<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Derived;

use Random\Engine\Mt19937;
use Random\Randomizer;

final readonly class Dice
{
    private Randomizer $random;

    public function __construct(int $seed)
    {
        $this->random = new Randomizer(new Mt19937($seed));
    }

    public function between(int $least, int $most): int
    {
        return $this->random->getInt($least, $most);
    }

    public function chance(int $percent): bool
    {
        return $this->between(1, 100) <= $percent;
    }

    /**
     * @template T
     * @param non-empty-list<T> $choices
     * @return T
     */
    public function one(array $choices): mixed
    {
        return $choices[$this->between(0, count($choices) - 1)];
    }

    /**
     * @template T
     * @param list<T> $choices
     * @return list<T>
     */
    public function some(array $choices, int $least, int $most): array
    {
        return array_slice($this->random->shuffleArray($choices), offset: 0, length: $this->between($least, $most));
    }
}
