<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Derived;

use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\Shop;
use Fujin\Shuttle\Tests\Support\Sql;

/**
 * Gives any shop the same settings: four languages, and the sales channels North and South with a category tree each.
 *
 * @phpstan-type Fields = array<string, array{int, int}> tokenize and ranking, by field
 * @phpstan-type Settings = array{offered: list<string>, search: array<string, array{minimum: int, excluded: list<string>, fields: Fields}>, templates: array<string, array{product: string, category: string}>}
 */
final class World
{
    /** The sales channel, its root and its domains. */
    private const CHANNELS = ['North' => ['en-GB', 'de-DE'], 'South' => ['de-CH', 'nl-NL']];

    /** Where category paths start, in hex. */
    public readonly string $root;

    private readonly Shop $shop;

    /** @var array<string, string> by locale */
    private array $languages;

    /** @param Settings $settings */
    public function __construct(
        private readonly Sql $sql,
        array $settings,
    ) {
        $this->shop = new Shop($sql);
        $this->emptyCatalog();
        $this->addLanguages();
        $channels = $this->addChannels($settings['offered']);
        array_map($this->addSearch(...), array_keys($settings['search']), $settings['search']);
        foreach ($settings['templates'] as $channel => $templates) {
            $this->addTemplate($channels[$channel] ?? null, 'frontend.detail.page', 'product', $templates);
            $this->addTemplate($channels[$channel] ?? null, 'frontend.navigation.page', 'category', $templates);
        }
        array_map($this->shop->addRule(...), ['Trade', 'Club']);
        $this->shop->addUnit('Litre', 'l');
        $this->root = bin2hex((string) $sql->value(
            'SELECT navigation_category_id FROM sales_channel WHERE id = ?',
            $channels['North'],
        ));
    }

    private function emptyCatalog(): void
    {
        $this->sql->pdo->exec(
            'DELETE FROM product; DELETE FROM seo_url; DELETE FROM product_keyword_dictionary;
            DELETE FROM product_search_config; DELETE FROM sales_channel_language; DELETE FROM seo_url_template',
        );
        $this->sql->execute('UPDATE sales_channel SET active = 0');
    }

    private function addLanguages(): void
    {
        $german = (string) $this->sql->value(
            "SELECT language.id FROM language JOIN locale ON locale.id = locale_id WHERE code = 'de-DE'",
        );
        $this->languages = ['en-GB' => (string) hex2bin(Defaults::SYSTEM_LANGUAGE), 'de-DE' => $german];
        foreach (['de-CH' => $german, 'nl-NL' => null] as $code => $parent) {
            $locale = $this->sql->value('SELECT id FROM locale WHERE code = ?', $code);
            $locale ??= $this->shop->add('locale', ['code' => $code]);
            $this->languages[$code] = $this->copy('language', $german, [
                'name' => $code,
                'parent_id' => $parent,
                'locale_id' => $locale,
                'translation_code_id' => $locale,
            ]);
        }
    }

    /**
     * @param list<string> $offered locales
     * @return array<string, string> ids by name
     */
    private function addChannels(array $offered): array
    {
        $model = $this->sql->rows('SELECT d.id, sales_channel_id FROM sales_channel_domain d JOIN sales_channel c ON c.id = sales_channel_id
             WHERE type_id = 0x8a243080f92e4c719546314b577cf82b')[0];
        $footer = $this->shop->addCategory('Footer');
        $channels = [];
        foreach (self::CHANNELS as $name => $domains) {
            $channels[$name] = $this->copy('sales_channel', (string) $model['sales_channel_id'], [
                'active' => 1,
                'access_key' => $name,
                'navigation_category_id' => $this->shop->addCategory($name),
                'footer_category_id' => $name === 'South' ? $footer : null,
                'footer_category_version_id' => Shop::live(),
            ]);
            $of = ['sales_channel_id' => $channels[$name]];
            $translation = ['language_id' => $this->languages['en-GB'], 'name' => $name, 'created_at' => '2020-01-01'];
            $this->sql->insert('sales_channel_translation', $of + $translation);
            foreach ($domains as $locale) {
                $domain = ['language_id' => $this->languages[$locale], 'url' => "http://localhost/{$name}/{$locale}"];
                $this->copy('sales_channel_domain', (string) $model['id'], $of + $domain);
            }
            foreach ($offered as $locale) {
                $this->sql->insert('sales_channel_language', $of + ['language_id' => $this->languages[$locale]]);
            }
        }

        return $channels;
    }

    /** @param array{minimum: int, excluded: list<string>, fields: Fields} $search */
    private function addSearch(string $locale, array $search): void
    {
        $config = $this->shop->add('product_search_config', [
            'language_id' => $this->languages[$locale],
            'min_search_length' => $search['minimum'],
            'excluded_terms' => json_encode($search['excluded'], JSON_THROW_ON_ERROR),
        ]);
        foreach ($search['fields'] as $field => [$tokenize, $ranking]) {
            $row = ['field' => $field, 'tokenize' => $tokenize, 'ranking' => $ranking, 'searchable' => 1];
            $this->shop->add('product_search_config_field', ['product_search_config_id' => $config, ...$row]);
        }
    }

    /** @param array<string, string> $templates by entity */
    private function addTemplate(?string $channel, string $route, string $entity, array $templates): void
    {
        $row = ['route_name' => $route, 'entity_name' => $entity, 'template' => $templates[$entity]];
        $this->shop->add('seo_url_template', ['sales_channel_id' => $channel, ...$row]);
    }

    /** @param array<string, int|string|null> $changes of which those count that this shop has a column for */
    private function copy(string $table, string $id, array $changes): string
    {
        $row = $this->sql->rows("SELECT * FROM {$table} WHERE id = ?", $id)[0];
        $changes['id'] = random_bytes(16);
        $this->sql->insert($table, array_intersect_key($changes, $row) + $row);

        return $changes['id'];
    }
}
