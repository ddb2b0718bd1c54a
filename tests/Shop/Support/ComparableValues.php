<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Json;

/** Stored values without what differs between two equal writes: ids, the order of sets, the spelling of markup. */
final readonly class ComparableValues
{
    /** Lists that Shopware builds from queries without an order. */
    private const UNORDERED = [
        'property_ids',
        'option_ids',
        'category_ids',
        'tag_ids',
        'stream_ids',
        'category_tree',
        'sales_channel_ids',
    ];

    /** @var array<string, string> */
    private array $labels;

    /** @param array<string, array<string, string>> $entities names by entity and hex id */
    public function __construct(array $entities)
    {
        $labels = [];
        foreach ($entities as $entity => $names) {
            foreach ($names as $id => $name) {
                $labels[$id] = "<{$entity} {$name}>";
                // `display_group` in 6.6 and in 6.7.
                $labels[hash('md5', strtoupper($id))] = "<md5 of {$name}>";
                $labels[hash('sha256', strtoupper($id))] = "<sha256 of {$name}>";
            }
        }
        $this->labels = $labels;
    }

    public function of(mixed $value, int|string $key = ''): mixed
    {
        $value = is_string($value) ? self::parsed($value) : $value;
        if (is_string($value)) {
            return strtr($value, $this->labels);
        }
        if (!is_array($value) && !is_object($value)) {
            return $value;
        }
        $items = [];
        foreach ((array) $value as $itemKey => $item) {
            $items[strtr((string) $itemKey, $this->labels)] = $this->of($item, $itemKey);
        }
        if (in_array($key, self::UNORDERED, strict: true)) {
            sort($items);
        }

        return $items;
    }

    private static function parsed(string $text): mixed
    {
        return match (1) {
            preg_match('/^O:\d+:"/', $text) => unserialize($text, ['allowed_classes' => false]),
            preg_match('/^[{[]/', $text) => Json::decode($text),
            preg_match('/^<[a-z]/', $text) => HtmlTree::of($text),
            default => $text,
        };
    }
}
