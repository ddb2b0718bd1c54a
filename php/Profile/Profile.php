<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Profile;

use Fujin\Shuttle\File\Uploads;
use Fujin\Shuttle\Remote\Place;
use Fujin\Shuttle\Run\FileOptions;
use Fujin\Shuttle\Run\RunOptions;

final readonly class Profile
{
    /** @param ?string $filePath relative to var/fujin-shuttle/, or absolute */
    public function __construct(
        public string $id,
        public string $name,
        public string $dataType,
        public TransferMode $mode = TransferMode::Import,
        public ProfileOptions $options = new ProfileOptions(),
        public ?string $filePath = null,
        public Columns $columns = new Columns(),
        public ?string $createdAt = null,
        public ?string $updatedAt = null,
    ) {}

    /** Without what differs from shop to shop, and in a fixed order, so that a diff shows only real changes. */
    public function toJson(): string
    {
        $options = $this->options->values;
        ksort($options);
        $definition = [
            'id' => $this->id,
            'name' => $this->name,
            'dataType' => $this->dataType,
            'transferMode' => $this->mode->value,
            ...(Uploads::holds($this->filePath) ? [] : ['filePath' => $this->filePath]),
            'options' => (object) $options,
            'columns' => $this->columns->entries,
        ];
        $flags = JSON_THROW_ON_ERROR | JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE;

        return json_encode($definition, $flags) . "\n";
    }

    public function withFile(string $filePath, Columns $columns): self
    {
        return new self($this->id, $this->name, $this->dataType, $this->mode, $this->options, $filePath, $columns);
    }

    // @mago-expect lint:no-boolean-flag-parameter
    public function importOf(string $file, bool $dryRun = false): RunOptions
    {
        return new RunOptions(
            file: $file,
            dataType: $this->dataType,
            dryRun: $dryRun,
            reindex: $this->options->reindex(),
            overrides: $this->options->overrides(),
            aliases: $this->columns->aliases(),
        );
    }

    /** The source of an import, or the target of an export. It wins over the file. */
    public function place(): ?Place
    {
        return Place::of($this->options->values, $this->mode);
    }

    /** Also the extension of a file that the plugin names. */
    public function exportFormat(): string
    {
        $target = $this->mode === TransferMode::Export ? $this->place()?->label() ?? (string) $this->filePath : '';

        return $this->options->exportDialect()['exportFormat'] ?? FileOptions::exportFormatOf($target);
    }

    public function exportTo(string $file): RunOptions
    {
        $shared = array_flip(['batchSize', 'parentCategory', 'listDelimiter', 'categoryPathDelimiter']);

        return new RunOptions(
            file: $file,
            dataType: $this->dataType,
            overrides: [
                ...array_intersect_key($this->options->overrides(), $shared),
                ...$this->options->exportDialect(),
            ],
            export: $this->options->selection(),
            aliases: $this->columns->aliases(),
        );
    }
}
