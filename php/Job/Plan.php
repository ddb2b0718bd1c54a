<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Job;

use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\Run\ExportSelection;
use Fujin\Shuttle\Run\JobPart;
use Fujin\Shuttle\Run\ReindexMode;
use Fujin\Shuttle\Run\RunOptions;

/**
 * What a job is to do. It is fixed when the job is created, so a later edit of the profile cannot reach it half-way.
 *
 * @psalm-type Selection = array{columns: list<string>, locales: list<string>, salesChannel: ?string, category: ?string, manufacturer: ?string, changedSince: ?string}
 * @psalm-type Stored = array{file: string, dataType: string, dryRun: bool, reindex: string, errorFile: ?string, overrides: array<string, bool|int|string>, export: ?Selection, aliases: array<array-key, string>, startedBy: array{kind: string, name: string}, undoes?: string, place?: array<string, int|string>}
 */
final readonly class Plan
{
    /** @param Stored $stored */
    public function __construct(
        public array $stored,
    ) {}

    /** @param ?string $changesFile for a dry run that names none */
    public static function of(
        RunOptions $options,
        Starter $starter,
        ?string $errorFile,
        ?string $changesFile = null,
    ): self {
        /** @var ?Selection $export */
        $export = $options->export === null ? null : get_object_vars($options->export);
        $list = $options->dryRun && $changesFile !== null ? ['changesFile' => $changesFile] : [];

        return new self([
            'file' => self::absolute($options->file),
            'dataType' => $options->dataType,
            'dryRun' => $options->dryRun,
            'reindex' => $options->reindex->value,
            'errorFile' => $export === null && $errorFile !== null ? self::absolute($errorFile) : null,
            'overrides' => [...$list, ...$options->overrides, ...$starter->overrides],
            'export' => $export,
            'aliases' => $options->aliases,
            'startedBy' => ['kind' => $starter->kind, 'name' => $starter->name],
        ]);
    }

    public function overriddenBy(Starter $starter): self
    {
        return new self([...$this->stored, 'overrides' => [...$this->stored['overrides'], ...$starter->overrides]]);
    }

    public function changesFile(): ?string
    {
        $file = $this->stored['overrides']['changesFile'] ?? null;

        return is_string($file) ? $file : null;
    }

    public function at(?Place $place): self
    {
        return $place === null ? $this : new self([...$this->stored, 'place' => $place->values]);
    }

    /** Where the job fetches its file, or delivers it. */
    public function place(): ?Place
    {
        $values = $this->stored['place'] ?? null;

        return $values === null ? null : new Place($values);
    }

    public function options(?JobPart $part = null, ?ReindexMode $reindex = null): RunOptions
    {
        $plan = $this->stored;

        return new RunOptions(
            $plan['file'],
            $plan['dataType'],
            $plan['dryRun'],
            $reindex ?? ReindexMode::from($plan['reindex']),
            $plan['errorFile'],
            $plan['overrides'],
            $plan['export'] === null ? null : new ExportSelection(...$plan['export']),
            $plan['aliases'],
            $part,
        );
    }

    /** The job may be resumed from another folder. */
    private static function absolute(string $path): string
    {
        return $path === '-' || str_starts_with($path, '/') ? $path : (string) getcwd() . "/{$path}";
    }
}
