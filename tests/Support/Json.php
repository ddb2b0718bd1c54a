<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

final class Json
{
    /**
     * Sorts the keys of objects, whose order MySQL does not keep. SQL's NULL counts as empty.
     *
     * @return array<array-key, mixed>
     */
    public static function decode(int|string|null $json): array
    {
        return self::sorted((array) json_decode(
            (string) ($json ?? '[]'),
            associative: true,
            flags: JSON_THROW_ON_ERROR,
        ));
    }

    /**
     * @param array<array-key, mixed> $values
     * @return array<array-key, mixed>
     */
    public static function sorted(array $values): array
    {
        ksort($values);

        return array_map(static fn(mixed $value): mixed => is_array($value) ? self::sorted($value) : $value, $values);
    }
}
