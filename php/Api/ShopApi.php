<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

use Fujin\Shuttle\Engine\Settings;
use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\Job\JobSettings;
use Fujin\Shuttle\Job\JobStore;
use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\ProfileFacade;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\Tables;
use Fujin\Shuttle\ShuttleException;

/** The routes that concern no single profile or job. */
final readonly class ShopApi
{
    /** Below nginx's default limit of one megabyte for a request. */
    private const CHUNK_BYTES = 1_000_000;

    /** Room for the other parts of the form. */
    private const FORM_BYTES = 4096;

    private const STOREFRONT_TYPE = '8a243080f92e4c719546314b577cf82b';

    private const SYSTEM_LANGUAGE = '2fbb5fe2e29a4d70aa5854ce7ce3e20b';

    public function __construct(
        private ProfileFacade $facade,
        private TypeRegistry $types,
        private JobStore $jobs,
        private JobSettings $settings,
        private Shop $shop,
        private Tables $tables,
    ) {}

    /** @return array<string, mixed> */
    public function status(): array
    {
        $limits = array_map(
            static fn(string $setting): int => ini_parse_quantity((string) ini_get($setting)) - self::FORM_BYTES,
            ['upload_max_filesize', 'post_max_size'],
        );

        return [
            'extensionLoaded' => extension_loaded('fujin_shuttle'),
            'waitingJobs' => count(array_filter($this->jobs->active(), JobView::waitsForWorker(...))),
            'syncRowThreshold' => $this->settings->syncRowThreshold(),
            'chunkSize' => min([
                self::CHUNK_BYTES,
                ...array_filter($limits, static fn(int $bytes): bool => $bytes > 0),
            ]),
            'defaults' => (object) Settings::toOptions($this->shop->settings()),
        ];
    }

    /** @return array<string, mixed> */
    public function dataTypes(): array
    {
        Refusal::unlessExtensionIsLoaded();
        $types = [];
        foreach ($this->types->names() as $name) {
            try {
                $types[] = ['name' => $name, 'columns' => str_getcsv(trim($this->facade->template($name)), escape: '')];
            } catch (ShuttleException) {
                // A faulty plugin breaks only the type that it names.
                continue;
            }
        }

        return ['dataTypes' => $types];
    }

    public function template(Fields $query): Download
    {
        $type = $this->type($query);

        return Download::text("{$type}-template.csv", $this->facade->template($type));
    }

    public function example(Fields $query): Download
    {
        $type = $this->type($query);

        return Download::text("{$type}-example.csv", $this->facade->example($type));
    }

    /** @return array<string, int|float|string|null> the root that the engine takes: the oldest storefront's, active ones first */
    public function storefrontRoot(): array
    {
        return (
            $this->tables->rows(
                'SELECT LOWER(HEX(s.navigation_category_id)) AS id, t.name FROM sales_channel s
             LEFT JOIN category_translation t ON t.category_id = s.navigation_category_id
                 AND t.category_version_id = s.navigation_category_version_id AND t.language_id = UNHEX(?)
             WHERE s.type_id = UNHEX(?) ORDER BY s.active DESC, s.created_at, s.id LIMIT 1',
                [self::SYSTEM_LANGUAGE, self::STOREFRONT_TYPE],
            )[0] ?? ['id' => null, 'name' => null]
        );
    }

    private function type(Fields $query): string
    {
        Refusal::unlessExtensionIsLoaded();

        return $query->choice('dataType', $this->types->names()) ?? 'product';
    }
}
