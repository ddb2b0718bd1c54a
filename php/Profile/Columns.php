<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

/** A profile's headers, each with the column that it stands for. Fujin calls the header `field` and the column `alias`. */
final readonly class Columns
{
    private const LONGEST_NAME = 255;

    /** @param list<array{field: string, alias: string}> $entries */
    public function __construct(
        public array $entries = [],
    ) {}

    public static function from(Fields $list): self
    {
        $entries = [];
        foreach (array_keys($list->values) as $position) {
            $entry = $list->nested((string) $position);
            $field = $entry->text('field') ?? $entry->missing('field');
            $entries[] = ['field' => $field, 'alias' => $entry->text('alias') ?? $field];
        }

        return new self($entries);
    }

    /**
     * Those of a new file: no alias is lost, as the file may be the wrong one.
     *
     * @param list<string> $headers
     */
    public function forHeaders(array $headers): self
    {
        $renamed = [];
        foreach ($this->aliases() as $header => $alias) {
            $renamed[self::key((string) $header)] = ['field' => (string) $header, 'alias' => $alias];
        }
        $entries = [];
        $absent = $renamed;
        foreach ($headers as $header) {
            if ($header === '' || mb_strlen($header) > self::LONGEST_NAME) {
                continue;
            }
            $entries[] = ['field' => $header, 'alias' => $renamed[self::key($header)]['alias'] ?? $header];
            unset($absent[self::key($header)]);
        }

        return new self([...$entries, ...array_values($absent)]);
    }

    /** @return array<array-key, string> columns by header, without the headers that keep their name */
    public function aliases(): array
    {
        $renamed = array_filter(
            $this->entries,
            static fn(array $entry): bool => !in_array($entry['alias'], ['', $entry['field']], strict: true),
        );

        return array_column($renamed, 'alias', 'field');
    }

    /** @return list<array{field: string, alias: string, position: int}> */
    public function positioned(): array
    {
        $columns = [];
        foreach ($this->entries as $position => $entry) {
            $columns[] = ['field' => $entry['field'], 'alias' => $entry['alias'], 'position' => $position];
        }

        return $columns;
    }

    /** As the engine compares headers. */
    private static function key(string $header): string
    {
        return mb_strtolower(trim($header));
    }
}
