<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Id;

/** Typed values of a request, a profile's options or a definition; null where one is absent, null or empty. */
final readonly class Fields
{
    /**
     * @param array<array-key, mixed> $values
     * @param string $prefix of their names in a refusal
     */
    public function __construct(
        public array $values,
        private string $prefix = '',
    ) {}

    public function has(string $key): bool
    {
        return array_key_exists($key, $this->values);
    }

    public function text(string $key, int $longest = 255): ?string
    {
        return $this->read($key, "text of at most {$longest} characters", static fn(mixed $value): ?string => is_string(
            $value,
        )
            && preg_match("/^[^\\0]{1,{$longest}}$/Du", $value) === 1
                ? $value
                : null);
    }

    public function id(string $key): ?string
    {
        return $this->read($key, '32 hex digits', static fn(mixed $value): ?string => is_string($value)
            && Id::isValid($value)
                ? strtolower($value)
                : null);
    }

    public function int(string $key, int $least, int $most = 2_000_000_000): ?int
    {
        $range = ['options' => ['min_range' => $least, 'max_range' => $most], 'flags' => FILTER_NULL_ON_FAILURE];

        /** @var ?int */
        return $this->read($key, "a whole number from {$least} to {$most}", static fn(mixed $value): mixed => is_bool(
            $value,
        )
                ? null
                : filter_var($value, FILTER_VALIDATE_INT, $range));
    }

    public function flag(string $key): ?bool
    {
        return $this->read($key, 'true or false', static fn(mixed $value): mixed => filter_var(
            $value,
            FILTER_VALIDATE_BOOL,
            FILTER_NULL_ON_FAILURE,
        ));
    }

    /** @param list<string> $choices */
    public function choice(string $key, array $choices): ?string
    {
        return $this->read($key, 'one of ' . implode(', ', $choices), static fn(mixed $value): ?string => is_string(
            $value,
        ) && in_array($value, $choices, strict: true)
                ? $value
                : null);
    }

    /** An object or a list. */
    public function nested(string $key): self
    {
        $values = $this->read($key, 'an object or a list', static fn(mixed $value): ?array => is_array($value)
            ? $value
            : null);

        return new self($values ?? [], "{$this->prefix}{$key}.");
    }

    public function missing(string $key): never
    {
        throw Refusal::invalid($this->prefix . $key, 'given');
    }

    /**
     * @template T
     * @param \Closure(mixed): ?T $parse
     * @return ?T
     */
    private function read(string $key, string $expected, \Closure $parse): mixed
    {
        if (($this->values[$key] ?? '') === '') {
            return null;
        }

        return $parse($this->values[$key]) ?? throw Refusal::invalid($this->prefix . $key, $expected);
    }
}
