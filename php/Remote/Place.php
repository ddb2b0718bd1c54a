<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\TransferMode;

/** A source or a target, as a profile's options describe it. It names secrets, and never holds one. */
final readonly class Place
{
    /** The option that holds it, by transfer mode. */
    public const OPTIONS = ['import' => 'source', 'export' => 'target'];

    /** @param array<string, int|string> $values as the engine takes them */
    public function __construct(
        public array $values,
    ) {}

    /** @param array<array-key, mixed> $options of a profile */
    public static function of(array $options, TransferMode $mode): ?self
    {
        $option = self::OPTIONS[$mode->value];
        /** @var array<array-key, mixed>|scalar $value */
        $value = $options[$option] ?? '';
        // Other text under this key is a note of the profile's author.
        if (!is_array($value) && !str_contains((string) $value, '://')) {
            return null;
        }
        return new self((new PlaceRules((new Fields($options, 'options.'))->nested($option), $mode))->values());
    }

    public function url(): string
    {
        return (string) ($this->values['url'] ?? '');
    }

    /** Without a query, which is of no interest to a reader. */
    public function label(): string
    {
        return str_starts_with($this->url(), 'http') ? explode('?', $this->url())[0] : $this->url();
    }

    public function isLocal(): bool
    {
        return !str_contains($this->url(), '://');
    }

    public function archive(): ?string
    {
        $archive = $this->values['archive'] ?? null;

        return $archive === null ? null : (string) $archive;
    }

    /** @param array<string, int|string> $values */
    public function with(array $values): self
    {
        return new self([...$this->values, ...$values]);
    }

    /** A target with its `{date}` and `{time}` filled in. */
    public function now(): self
    {
        $now = time();

        return $this->with([
            'url' => strtr($this->url(), ['{date}' => gmdate('Y-m-d', $now), '{time}' => gmdate('His', $now)]),
        ]);
    }
}
