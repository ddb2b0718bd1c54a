<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Run\RunOptions;

/** The request of docs/engine-interface.md for an import or an export. */
final readonly class Request
{
    /**
     * @param ?string $owner of the pending work; null to record none
     * @param ?array<string, mixed> $derive null to derive nothing
     */
    public function __construct(
        public RunOptions $options,
        public Workplace $workplace,
        public ?string $owner = null,
        private ?array $derive = null,
    ) {}

    /** Holds the database's password. */
    public function toJson(Host $host): string
    {
        $options = $this->options;

        return $this->workplace->request([
            'dataType' => $options->dataType,
            'file' => $options->file,
            'errorFile' => $options->errorFile ?? ($options->writesToShop() ? $this->defaultErrorFile() : null),
            'owner' => $this->owner,
            'options' => [
                ...$this->engineOptions(),
                ...($options->aliases === [] ? [] : ['aliases' => (object) $options->aliases]),
            ],
            ...($options->job?->toRequest() ?? []),
            ...($options->export === null ? [] : ['export' => $options->export]),
            ...($this->derive === null ? [] : ['derive' => (object) $this->derive]),
            ...$host->toRequest(),
        ]);
    }

    /** @return array<string, scalar> */
    public function engineOptions(): array
    {
        return $this->workplace->options([...$this->options->overrides, 'dryRun' => $this->options->dryRun]);
    }

    private function defaultErrorFile(): string
    {
        $source = substr(pathinfo($this->options->file, PATHINFO_FILENAME), offset: 0, length: 60);
        $safeSource = (string) preg_replace('/[^A-Za-z0-9_]+/', replacement: '-', subject: $source);
        $name = sprintf('%s-%s-%s.csv', gmdate('Ymd-His'), $safeSource, bin2hex(random_bytes(4)));

        return $this->workplace->varPath("errors/{$name}");
    }
}
