<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Derived;

use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Sql;

/** All derived data of a `World`, with names in place of ids, so that two databases can be compared. */
final readonly class DerivedState
{
    /** Twins claim the same URL. Each of Shopware's indexer runs hands it from one to the other. */
    private const TWIN = '/<(product|category) [^>]*twin[^>]*>/i';

    private const POINTERS =
        'prices media crossSellings visibilities properties categories tags customFieldSets '
            . 'translations mainCategories tax manufacturer unit cover deliveryTime featureSet cmsPage canonicalProduct';

    private const COLUMNS =
        'available display_group child_count property_ids option_ids category_ids tag_ids category_tree '
            . 'cheapest_price cheapest_price_accessor rating_average states';

    /** Each query gives the entity, and the words of one entry. */
    private const LISTS = [
        'tree' => 'SELECT HEX(product_id), HEX(category_id) FROM product_category_tree',
        'keywords' => 'SELECT HEX(product_id), HEX(language_id), ROUND(ranking), keyword FROM product_search_keyword',
        'urls' => "SELECT HEX(foreign_key), HEX(sales_channel_id), HEX(language_id), seo_path_info, path_info,
            IF(is_canonical, 'canonical', 'former'), IF(is_deleted, 'deleted', 'live'), is_modified FROM seo_url",
        // Of spellings that the dictionary takes as equal, it holds the one that happened to be written last.
        'words' => 'SELECT HEX(language_id), COUNT(*) FROM product_keyword_dictionary GROUP BY language_id',
        'missing words' => 'SELECT HEX(language_id), keyword FROM product_search_keyword k WHERE CHAR_LENGTH(keyword) < 255
            AND (language_id, keyword) NOT IN (SELECT language_id, keyword FROM product_keyword_dictionary)',
    ];

    private function __construct(
        private Sql $sql,
        private Labels $labels,
    ) {}

    /** @return array<string, mixed> by entity and subject, without what is empty */
    public static function of(Sql $sql): array
    {
        $reader = new self($sql, new Labels($sql));
        $state = [...$reader->products(), ...$reader->categories(), ...$reader->lists()];
        // Entities outside of the world have no name.
        $state = array_filter(
            $state,
            static fn(mixed $value, string $key): bool => $value !== null && $key[0] === '<',
            ARRAY_FILTER_USE_BOTH,
        );

        return Json::sorted($state);
    }

    /** @return iterable<string, mixed> */
    private function products(): iterable
    {
        $groups = $this->labels->expandedDisplayGroups();
        foreach ($this->sql->rows('SELECT * FROM product') as $row) {
            $product = $this->labels->in(bin2hex((string) $row['id']));
            $pointers = array_filter(array_intersect_key($row, array_flip(explode(' ', self::POINTERS))));
            $target = fn(string $id): string => $id === $row['id'] ? 'own' : $this->labels->in(bin2hex($id));
            yield "{$product} pointers" => array_map($target, $pointers);
            $row['display_group'] = $groups[(string) $row['display_group']] ?? $row['display_group'];
            foreach (explode(' ', self::COLUMNS) as $column) {
                yield "{$product} {$column}" => $this->labels->values->of($row[$column], $column);
            }
        }
    }

    /** @return iterable<string, mixed> */
    private function categories(): iterable
    {
        foreach ($this->sql->rows('SELECT HEX(id) id, path, level, child_count FROM category') as $row) {
            yield "{$this->labels->in((string) array_shift($row))} place" => $this->labels->values->of($row);
        }
        $query = 'SELECT HEX(category_id) id, HEX(language_id) language, breadcrumb FROM category_translation';
        foreach ($this->sql->rows($query) as $row) {
            yield "{$this->labels->in("{$row['id']} {$row['language']}")} breadcrumb" => $this->labels->values->of(
                $row['breadcrumb'],
            );
        }
    }

    /** @return array<string, list<string>> */
    private function lists(): array
    {
        $lists = [];
        foreach (self::LISTS as $subject => $query) {
            foreach ($this->sql->execute($query)->fetchAll(\PDO::FETCH_NUM) as $words) {
                $texts = [$this->labels->in(array_shift($words)), $this->labels->in(implode(' ', $words))];
                [$entity, $entry] = $subject === 'urls'
                    ? preg_replace(self::TWIN, replacement: '<$1 twins>', subject: $texts)
                    : $texts;
                $lists["{$entity} {$subject}"][] = $entry;
            }
        }

        return array_map(static function (array $entries): array {
            sort($entries, SORT_STRING);

            return $entries;
        }, $lists);
    }
}
