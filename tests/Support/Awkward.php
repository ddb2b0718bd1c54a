<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

use Random\Engine\Mt19937;
use Random\Randomizer;

/** Seeded values that files, lists and spreadsheets have trouble with. */
final readonly class Awkward
{
    private const PIECES = [
        '|',
        '>',
        ':',
        '\\',
        '\\|',
        '"',
        "'",
        ',',
        ';',
        '.',
        '=1+1',
        '@',
        '-',
        '+',
        '%',
        '_',
        ' ',
        "\n",
        "\r\n",
        "\t",
        "\u{A0}",
        'Größe',
        'İ',
        '😀',
        '€',
        '__CLEAR__',
        'none',
        'USD',
        '.de-DE',
        '&amp;',
        'a < b',
        '[{',
        '[]',
        'null',
        '1.000',
        '007',
        '-5',
    ];

    private const NUMBERS = ['0', '1', '0.1', '0.001', '1.234', '19.99', '1000', '33.333', '99999.5', '1234567.125'];

    private Randomizer $random;

    public function __construct(int $seed)
    {
        $this->random = new Randomizer(new Mt19937($seed));
    }

    public function text(): string
    {
        do {
            $text = implode('', array_map(fn(): string => $this->oneOf(self::PIECES), range(1, $this->upTo(4))));
        } while (preg_match('/^\s*$/u', $text) === 1);

        return $text;
    }

    /** @return list<string> distinct, and without the outer spaces that a lookup would drop */
    public function names(int $count): array
    {
        return array_map(
            fn(int $index): string => (string) preg_replace(
                '/^\s+|\s+$/u',
                replacement: '',
                subject: "{$this->text()}{$index}x{$this->oneOf(['', $this->text()])}",
            ),
            range(1, $count),
        );
    }

    public function number(): string
    {
        return $this->oneOf(self::NUMBERS);
    }

    public function upTo(int $most): int
    {
        return $this->random->getInt(1, $most);
    }

    /**
     * @template T
     * @param non-empty-list<T> $values
     * @return T
     */
    public function oneOf(array $values): mixed
    {
        return $values[$this->upTo(count($values)) - 1];
    }

    /**
     * @template K of array-key
     * @template T
     * @param non-empty-array<K, T> $values
     * @return array<K, T> at least one, in a new order
     */
    public function someOf(array $values): array
    {
        $keys = array_slice(
            $this->random->shuffleArray(array_keys($values)),
            offset: 0,
            length: $this->upTo(count($values)),
        );

        return array_replace(array_flip($keys), array_intersect_key($values, array_flip($keys)));
    }
}
