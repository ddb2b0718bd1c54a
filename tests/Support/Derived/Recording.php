<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Derived;

use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Project;
use Fujin\Shuttle\Tests\Support\Shop;
use Fujin\Shuttle\Tests\Support\Sql;

/**
 * The settings of a `World`, the steps taken in it, and what Shopware's indexers had computed after each.
 *
 * @phpstan-import-type Settings from World
 * @phpstan-type Step = array{type: string, content: string} a file of a data type, or for `sql` an edit by hand
 */
final class Recording
{
    /** @var list<array{Step, array<string, mixed>}> each with the entries that it changed; null where one went */
    private array $steps = [];

    /** @var array<string, mixed> */
    private array $state = [];

    /** @param Settings $settings */
    public function __construct(
        public readonly array $settings,
    ) {}

    public static function read(Sql $sql, string $name): self
    {
        $json = Project::read('compress.zlib://' . self::path($sql, $name));
        [$settings, $steps] = json_decode($json, associative: true, flags: JSON_THROW_ON_ERROR);
        $recording = new self($settings);
        $recording->steps = $steps;

        return $recording;
    }

    /**
     * @param Step $step
     * @param array<string, mixed> $state
     */
    public function add(array $step, array $state): void
    {
        $isNew = fn(mixed $value, string $key): bool => $value !== ($this->state[$key] ?? null);
        $gone = array_fill_keys(array_keys(array_diff_key($this->state, $state)), value: null);
        $this->steps[] = [$step, array_filter($state, $isNew, ARRAY_FILTER_USE_BOTH) + $gone];
        $this->state = $state;
    }

    /** @return iterable<array{Step, array<array-key, mixed>}> each step with the whole state after it */
    public function replay(): iterable
    {
        $state = [];
        foreach ($this->steps as [$step, $changes]) {
            $state = array_filter($changes + $state, static fn(mixed $value): bool => $value !== null);
            yield [$step, Json::sorted($state)];
        }
    }

    public function write(Sql $sql, string $name): void
    {
        $flags = JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION;
        $json = json_encode([$this->settings, $this->steps], $flags | JSON_THROW_ON_ERROR);
        file_put_contents(self::path($sql, $name), gzencode($json, level: 9));
    }

    private static function path(Sql $sql, string $name): string
    {
        $release = (new Shop($sql))->hasColumn('product', 'type') ? '6.7' : '6.6';

        return Project::path("tests/Import/Derived/recordings/{$release}-{$name}.json.gz");
    }
}
