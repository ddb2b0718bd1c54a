<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Engine\Workplace;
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
 * @psalm-type Preview = array{columns: list<array{header: string, field: ?string}>, count: int, countIsExact: bool, mode: string, ...<string, mixed>}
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
        private Workplace $workplace,
    ) {}

    /** @return Preview with the first rows as they would be stored */
    public function of(Profile $profile): array
    {
        return $this->inspect($profile, $this->workplace->request(...));
    }

    /** @return Preview of the file alone, which needs no connection of the engine */
    public function ofFile(Profile $profile): array
    {
        return $this->inspect($profile, fn(array $request): string => StoredRow::json([
            ...$request,
            'workDirectory' => $this->workplace->varPath('tmp'),
        ]));
    }

    /** Whether a run is small enough for a web request. */
    public function runsInline(Profile $profile): bool
    {
        if ($profile->place() !== null) {
            return false;
        }
        if ($profile->mode === TransferMode::Import) {
            return $this->ofFile($profile)['mode'] === 'sync';
        }
        $table = self::EXPORTED_FROM[$profile->dataType] ?? null;
        $tooMany = $this->threshold($profile) + 1;

        return (
            $table !== null
            && $this->tables->number("SELECT COUNT(*) FROM (SELECT 1 FROM `{$table}` LIMIT {$tooMany}) t") < $tooMany
        );
    }

    /**
     * @param \Closure(array<string, mixed>): string $encode
     * @return Preview
     */
    private function inspect(Profile $profile, \Closure $encode): array
    {
        Refusal::unlessExtensionIsLoaded();
        $threshold = $this->threshold($profile);
        $countUpTo = max($threshold, self::ROWS) + 1;
        $type = $this->types->pluginType($profile->dataType);
        $run = $profile->importOf($this->storage->existing($profile->filePath));
        $request = $encode([
            'dataType' => $profile->dataType,
            ...($type === null ? [] : ['pluginType' => ['fields' => $type->fields()]]),
            'file' => $run->file,
            'options' => [
                ...$this->workplace->options(array_diff_key($run->overrides, ['mapping' => true])),
                'aliases' => (object) $run->aliases,
            ],
            'mapping' => $run->overrides['mapping'] ?? null,
            'rows' => self::ROWS,
            'countUpTo' => $countUpTo,
        ]);
        try {
            /** @var array{columns: list<array{header: string, field: ?string}>, count: int} $seen */
            $seen = json_decode(DataTypes::inspect($request), associative: true, flags: JSON_THROW_ON_ERROR);
        } catch (FileException $failure) {
            throw Refusal::unreadableFile($failure->getMessage());
        }

        return [
            ...$seen,
            'countIsExact' => $seen['count'] < $countUpTo,
            'mode' => $seen['count'] <= $threshold ? 'sync' : 'queued',
        ];
    }

    private function threshold(Profile $profile): int
    {
        return $profile->options->syncRowThreshold() ?? $this->settings->syncRowThreshold();
    }
}
