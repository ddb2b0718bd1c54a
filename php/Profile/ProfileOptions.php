<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\Command\CleanupOptions;
use Fujin\Shuttle\Command\MediaOptions;
use Fujin\Shuttle\Command\SafetyOptions;
use Fujin\Shuttle\Refusal;
use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\Run\ExportSelection;
use Fujin\Shuttle\Run\FileOptions;
use Fujin\Shuttle\Run\MappingJson;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\Strategy;

/** What a profile's `options` mean for a run. Each method refuses a value of the wrong kind. */
final readonly class ProfileOptions
{
    private const OWN = ['reindex', 'syncRowThreshold', 'parentCategoryId', 'source', 'target'];

    private Fields $given;

    /** @param array<array-key, mixed> $values */
    public function __construct(
        public array $values = [],
    ) {
        $this->given = new Fields($values, 'options.');
    }

    /** @return array<string, bool|int|string|null> the engine's options; null leaves one to the setting */
    public function overrides(): array
    {
        $given = $this->given;

        return [
            'batchSize' => $given->int('batchSize', 1),
            'concurrency' => $given->int('concurrency', 1, 64),
            'parentCategory' => $given->id('parentCategory') ?? $given->id('parentCategoryId'),
            'mapping' => MappingJson::ofOption($given->nested('mapping')->values),
            'lists' => $given->choice('lists', ['replace', 'add']),
            ...$this->strategy(),
            ...CleanupOptions::ofProfile($given),
            ...SafetyOptions::ofProfile($given),
            'stock' => $given->choice('stock', ['absolute', 'minus-open-orders']),
            'format' => $given->choice('format', FileOptions::FORMATS),
            'delimiter' => $given->choice('delimiter', FileOptions::DELIMITERS),
            'sheet' => $given->text('sheet'),
            'recordPath' => $given->text('recordPath'),
            'dateOrder' => $given->choice('dateOrder', FileOptions::DATE_ORDERS),
            'encoding' => $given->text('encoding'),
            'decimalMark' => $given->choice('decimalMark', FileOptions::DECIMAL_MARKS),
            'listDelimiter' => $given->text('listDelimiter'),
            'categoryPathDelimiter' => $given->text('categoryPathDelimiter'),
            'autoCreateCategories' => $given->flag('autoCreateCategories'),
            'autoCreateCustomFields' => $given->flag('autoCreateCustomFields'),
            'autoCreatePropertyOptions' => $given->flag('autoCreatePropertyOptions'),
            'autoCreateManufacturers' => $given->flag('autoCreateManufacturers'),
            'autoCreateVariantParents' => $given->flag('autoCreateVariantParents'),
            'mediaDownload' => $given->flag('mediaDownload'),
            'mediaRecheck' => $given->flag('mediaRecheck'),
            'mediaImportMode' => $given->choice('mediaImportMode', MediaOptions::MODES),
            'mediaThumbnails' => $given->choice('mediaThumbnails', MediaOptions::THUMBNAILS),
            'mediaWorkers' => $given->int('mediaWorkers', 1, 64),
            'mediaConnections' => $given->int('mediaConnections', 1, 64),
            'mediaTimeout' => $given->int('mediaTimeout', 1, 600),
            'mediaMaxSize' => $given->int('mediaMaxSize', 1, 4000),
        ];
    }

    /** @return array<string, ?string> the engine's options for the form of an export */
    public function exportDialect(): array
    {
        $given = $this->given;

        return [
            'exportFormat' => $given->choice('exportFormat', FileOptions::EXPORT_FORMATS),
            'exportDelimiter' => $given->choice('exportDelimiter', FileOptions::DELIMITERS),
            'exportDecimalMark' => $given->choice('exportDecimalMark', FileOptions::DECIMAL_MARKS),
            'exportEncoding' => $given->text('exportEncoding'),
            'exportLineEnd' => $given->choice('exportLineEnd', FileOptions::LINE_ENDS),
        ];
    }

    public function reindex(): ReindexMode
    {
        return ReindexMode::from($this->given->choice('reindex', ['auto', 'full', 'none']) ?? 'auto');
    }

    public function syncRowThreshold(): ?int
    {
        return $this->given->int('syncRowThreshold', 0);
    }

    public function selection(): ExportSelection
    {
        return new ExportSelection(
            $this->names('columns'),
            $this->names('locales'),
            $this->given->text('salesChannel'),
            $this->given->text('category', 2000),
            $this->given->text('manufacturer'),
            $this->given->text('changedSince'),
        );
    }

    public function checked(): self
    {
        Place::of($this->values, TransferMode::Import);
        Place::of($this->values, TransferMode::Export);
        $this->overrides();
        $this->exportDialect();
        $this->reindex();
        $this->syncRowThreshold();
        $this->selection();

        return $this;
    }

    /** @return list<array-key> */
    public function unknownKeys(): array
    {
        $known = [
            ...$this->overrides(),
            ...$this->exportDialect(),
            ...get_object_vars($this->selection()),
            ...array_flip(self::OWN),
            ...array_flip(Unattended::OPTIONS),
        ];

        return array_keys(array_diff_key($this->values, $known));
    }

    /** @return array<string, bool|string|null> */
    private function strategy(): array
    {
        $given = $this->given;
        $matchBy = $given->text('matchBy');
        $quoted = static fn(string $name): string => '"' . str_replace('"', replace: '""', subject: $name) . '"';
        $creationOnly = $this->names('setOnCreate');

        return [
            'matchBy' => Strategy::isKey($matchBy)
                ? $matchBy
                : throw Refusal::invalid('options.matchBy', Strategy::KEYS),
            'mode' => $given->choice('mode', Strategy::MODES),
            'setOnCreate' => $creationOnly === [] ? null : implode(',', array_map($quoted, $creationOnly)),
            'newActive' => $given->flag('newActive'),
            'newCategory' => $given->text('newCategory', 2000),
            'newSalesChannel' => $given->text('newSalesChannel', 2000),
            'origin' => $given->choice('origin', Strategy::ORIGINS),
        ];
    }

    /** @return list<string> from a list, or from text with commas as on the command line */
    private function names(string $key): array
    {
        $list = is_string($this->values[$key] ?? null)
            ? new Fields(array_map(trim(...), explode(',', $this->values[$key])))
            : $this->given->nested($key);
        $names = array_map(static fn(int|string $at): ?string => $list->text((string) $at), array_keys($list->values));

        return array_values(array_filter($names, is_string(...)));
    }
}
