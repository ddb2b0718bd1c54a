<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Extension\TypeRegistry;
use Fujin\Shuttle\File\Storage;
use Fujin\Shuttle\Job\JobSettings;
use Fujin\Shuttle\Native\DataTypes;
use Fujin\Shuttle\Native\FileException;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Schema\StoredRow;
use Fujin\Shuttle\Schema\Tables;

/**
 * A look at a profile's work before it runs.
 *
 * @psalm-type Preview = array{columns: list<array{header: string, field: ?string}>, rows: list<list<string>>, count: int, countIsExact: bool, mode: string}
 */
final readonly class Previews
{
    private const ROWS = 10;

    /** The table that tells how large an export gets. */
    private const EXPORTED_FROM = [
        'product' => 'product',
        'product_variants' => 'product',
        'inventory' => 'product',
        'product_extra' => 'product_property',
        'category' => 'category',
        'entities_metadata' => 'property_group_option',
        'rules' => 'rule',
    ];

    public function __construct(
        private Storage $storage,
        private TypeRegistry $types,
        private JobSettings $settings,
        private Tables $tables,
    ) {}

    /** @return Preview */
    public function of(Profile $profile): array
    {
        Refusal::unlessExtensionIsLoaded();
        $threshold = $this->threshold($profile);
        $countUpTo = max($threshold, self::ROWS) + 1;
        $type = $this->types->pluginType($profile->dataType);
        $request = StoredRow::json([
            'dataType' => $profile->dataType,
            ...($type === null ? [] : ['pluginType' => ['fields' => $type->fields()]]),
            'file' => $this->storage->existing($profile->filePath),
            'options' => [
                ...array_filter($profile->options->overrides(), static fn(mixed $value): bool => $value !== null),
                'aliases' => (object) $profile->columns->aliases(),
            ],
            'rows' => self::ROWS,
            'countUpTo' => $countUpTo,
        ]);
        try {
            /** @var array{columns: list<array{header: string, field: ?string}>, rows: list<list<string>>, count: int} $seen */
            $seen = json_decode(DataTypes::inspect($request), associative: true, flags: JSON_THROW_ON_ERROR);
        } catch (FileException $failure) {
            throw Refusal::unreadableFile($failure->getMessage());
        }

        return [
            'columns' => $seen['columns'],
            'rows' => $seen['rows'],
            'count' => $seen['count'],
            'countIsExact' => $seen['count'] < $countUpTo,
            'mode' => $seen['count'] <= $threshold ? 'sync' : 'queued',
        ];
    }

    /** Whether a run is small enough for a web request. */
    public function runsInline(Profile $profile): bool
    {
        if ($profile->mode === TransferMode::Import) {
            return $this->of($profile)['mode'] === 'sync';
        }
        $table = self::EXPORTED_FROM[$profile->dataType] ?? null;
        $tooMany = $this->threshold($profile) + 1;

        return (
            $table !== null
            && $this->tables->number("SELECT COUNT(*) FROM (SELECT 1 FROM `{$table}` LIMIT {$tooMany}) t") < $tooMany
        );
    }

    private function threshold(Profile $profile): int
    {
        return $profile->options->syncRowThreshold() ?? $this->settings->syncRowThreshold();
    }
}
