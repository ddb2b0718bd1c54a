<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Reindex;

use Doctrine\DBAL\Connection;

/**
 * A small catalog with the cases in which releases and plugins are known to differ. It is for a transaction that is
 * rolled back.
 *
 * @phpstan-import-type Row from ProbeRows
 */
final class ProbeCatalog
{
    private const SYSTEM_LANGUAGE = "\x2f\xbb\x5f\xe2\xe2\x9a\x4d\x70\xaa\x58\x54\xce\x7c\xe3\xe2\x0b";
    private const TEXT = 'The Öl-Kessel der 5 XL, 1.5l/Größe &amp; <b>Straße</b> a@b ΣΟΦΟΣ Café 0 чай 椅子';

    /** @var list<string> hex, each root before its variants */
    public array $products = [];

    /** @var list<string> hex, each before its children */
    public array $categories = [];

    private readonly ProbeRows $rows;

    /** Keeps numbers and URLs apart from the shop's own. */
    private readonly string $mark;

    /** @var list<string> */
    private array $languages = [];

    /** @var list<string> */
    private array $channels = [];

    public function __construct(Connection $connection)
    {
        $this->rows = new ProbeRows($connection);
        $this->mark = 'probe' . bin2hex(random_bytes(4));
    }

    public function insert(): self
    {
        $this->languages = $this->rows->column('SELECT id FROM language');
        $this->channels = $this->rows->column('SELECT id FROM sales_channel');
        $roots = $this->rows->column('SELECT DISTINCT navigation_category_id FROM sales_channel');
        $leaves = array_map($this->branch(...), [...$roots, null]);
        $this->simpleProducts($leaves);
        $this->families($leaves[0]);

        return $this;
    }

    /** @return string its deepest category */
    private function branch(?string $root): string
    {
        $top = $this->category(['parent_id' => $root], $this->everywhere("Küche & Co. {$this->mark}"));
        $this->category(['parent_id' => $top, 'type' => 'link'], $this->untranslated('Link'));
        $this->category(['parent_id' => $top, 'active' => 0], $this->untranslated('Inactive'));
        $folder = $this->category(['parent_id' => $top, 'type' => 'folder'], $this->untranslated('Folder'));

        return $this->category(['parent_id' => $folder], $this->untranslated('Tea / Café'));
    }

    /** @param list<string> $categories */
    private function simpleProducts(array $categories): void
    {
        $makers = [
            $this->rows->entity('product_manufacturer', [], $this->everywhere("Maker {$this->mark}")),
            $this->rows->entity('product_manufacturer', [], $this->untranslated('Other Maker')),
        ];
        $texts = array_map(static fn(array $name): array => [
            ...$name,
            'description' => '<p>A <strong>fine</strong> kettle,<br>f&uuml;r 1 &lt; 2</p>',
            'meta_title' => 'Meta title',
            'meta_description' => 'Meta description',
            'keywords' => 'some, keywords',
            'custom_search_keywords' => '["Water Boiler", "x"]',
        ], $this->everywhere(self::TEXT));
        $rich = $this->root($texts, [
            'product_manufacturer_id' => $makers[0],
            'ean' => '4006381333931',
            'manufacturer_number' => 'MN 7/b',
            'unit_id' => $this->rows->entity('unit', []),
            'purchase_unit' => '0.75',
            'reference_unit' => 1,
            'is_closeout' => 1,
            'min_purchase' => 6,
        ]);
        $this->rows->tiers($rich);
        $this->rows->assign($rich, 'category', $categories);
        $this->rows->assign($rich, 'tag', [$this->rows->entity('tag', ['name' => 'Tagged'])]);

        $this->root($this->untranslated('No maker'), ['is_closeout' => null]);
        $this->root($this->untranslated('Its own maker'), ['product_manufacturer_id' => $makers[1]]);
        $download = $this->root($this->untranslated('A b'), ['active' => 0]);
        $this->rows->entity('product_download', [
            'product_id' => $download,
            'media_id' => $this->rows->entity('media', []),
        ]);
    }

    private function families(string $category): void
    {
        $group = $this->rows->entity('property_group', [], $this->untranslated('Size'));
        $options = [
            $this->rows->entity('property_group_option', ['property_group_id' => $group], $this->everywhere('Small')),
            $this->rows->entity(
                'property_group_option',
                ['property_group_id' => $group],
                $this->untranslated('X large'),
            ),
        ];
        $expanded = ['configuratorGroupConfig' => [['id' => bin2hex($group), 'expressionForListings' => true]]];

        foreach ([null, json_encode($expanded, JSON_THROW_ON_ERROR)] as $listing) {
            $parent = $this->root($this->everywhere('Parent'), ['variant_listing_config' => $listing]);
            $this->rows->tiers($parent);
            $this->rows->assign($parent, 'category', [$category]);
            $this->rows->link('product_property', ['product_id' => $parent, 'property_group_option_id' => $options[0]]);

            $heir = $this->product([], ['parent_id' => $parent]);
            $own = $this->product($this->untranslated('Own name'), [
                'parent_id' => $parent,
                'price' => ProbeRows::price(7),
            ]);
            $this->rows->show($own, [$this->channels[0]]);
            $this->product([], ['parent_id' => $parent, 'active' => 0]);
            foreach ([$heir, $own] as $n => $variant) {
                $this->rows->link('product_option', [
                    'product_id' => $variant,
                    'property_group_option_id' => $options[$n],
                ]);
            }
        }
    }

    /**
     * @param Row $row
     * @param array<string, Row> $names
     */
    private function category(array $row, array $names): string
    {
        $id = $this->rows->entity('category', $row + ['type' => 'page'], $names);
        $this->categories[] = bin2hex($id);

        return $id;
    }

    /**
     * @param array<string, Row> $texts
     * @param Row $row
     */
    private function root(array $texts, array $row): string
    {
        $id = $this->product($texts, [
            'tax_id' => $this->rows->column('SELECT id FROM tax LIMIT 1')[0] ?? null,
            'price' => ProbeRows::price(19.99),
            'active' => 1,
            'is_closeout' => 0,
            'min_purchase' => 1,
            ...$row,
        ]);
        $this->rows->show($id, $this->channels);

        return $id;
    }

    /**
     * @param array<string, Row> $texts
     * @param Row $row
     */
    private function product(array $texts, array $row): string
    {
        $number = "{$this->mark}-" . count($this->products);
        $id = $this->rows->entity('product', ['product_number' => $number, 'stock' => 5, ...$row], $texts);
        $this->products[] = bin2hex($id);

        return $id;
    }

    /** @return array<string, Row> */
    private function everywhere(string $name): array
    {
        $text = static fn(int $n): array => ['name' => "{$name} word{$n}"];

        return array_combine($this->languages, array_map($text, array_keys($this->languages)));
    }

    /** @return array<string, Row> */
    private function untranslated(string $name): array
    {
        return [self::SYSTEM_LANGUAGE => ['name' => $name]];
    }
}
