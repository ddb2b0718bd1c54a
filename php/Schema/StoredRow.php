<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Schema;

/** Typed cells of a row; drivers and their options differ in what they return as text. */
final readonly class StoredRow
{
    /** @param array<string, int|float|string|null> $cells */
    public function __construct(
        private array $cells,
    ) {}

    public static function json(mixed $value): string
    {
        return json_encode($value, JSON_THROW_ON_ERROR | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE);
    }

    public function text(string $column): ?string
    {
        $cell = $this->cells[$column] ?? null;

        return $cell === null ? null : (string) $cell;
    }

    public function int(string $column): int
    {
        return (int) $this->text($column);
    }

    /** Of a column in microseconds. */
    public function seconds(string $column): ?float
    {
        return $this->text($column) === null ? null : round($this->int($column) / 1_000_000, precision: 3);
    }

    /** As ISO 8601. */
    public function time(string $column): ?string
    {
        $time = $this->text($column);

        return $time === null ? null : strtr($time, from: ' ', to: 'T') . '+00:00';
    }

    /** @return array<array-key, mixed> */
    public function object(string $column): array
    {
        /** @var array<array-key, mixed>|scalar|null $decoded */
        $decoded = json_decode($this->text($column) ?? '{}', associative: true);

        return is_array($decoded) ? $decoded : [];
    }
}
