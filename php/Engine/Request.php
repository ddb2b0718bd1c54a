<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\ShuttleException;

/** The request of docs/engine-interface.md. */
final readonly class Request
{
    /** @param ?string $owner of the pending work; null to record none */
    public function __construct(
        public RunOptions $options,
        public Shop $shop,
        public ConnectionSettings $connection,
        public ?string $owner,
    ) {}

    /** Holds the database's password. */
    public function toJson(Host $host): string
    {
        $options = $this->options;
        $json = json_encode([
            'dataType' => $options->dataType,
            'file' => $options->file,
            'errorFile' => $options->errorFile ?? ($options->writesToShop() ? $this->defaultErrorFile() : null),
            'workDirectory' => $this->varPath('tmp'),
            'owner' => $this->owner,
            'connection' => $this->connection->toRequest(),
            'options' => $this->engineOptions(),
            'shop' => (object) $this->shop->writeRules(),
            ...($options->export === null ? [] : ['export' => $options->export]),
            ...$host->toRequest(),
        ]);

        return $json === false ? throw ShuttleException::requestIsNotUtf8() : $json;
    }

    /** @return array<string, scalar> */
    public function engineOptions(): array
    {
        $overrides = $this->options->overrides;
        $settings = Settings::toOptions(array_diff_key($this->shop->settings(), $overrides));

        return [...$settings, ...$overrides, 'dryRun' => $this->options->dryRun];
    }

    private function defaultErrorFile(): string
    {
        $source = substr(pathinfo($this->options->file, PATHINFO_FILENAME), offset: 0, length: 60);
        $safeSource = (string) preg_replace('/[^A-Za-z0-9_]+/', replacement: '-', subject: $source);

        return $this->varPath(sprintf('errors/%s-%s-%s.csv', gmdate('Ymd-His'), $safeSource, bin2hex(random_bytes(4))));
    }

    private function varPath(string $name): string
    {
        return "{$this->shop->projectDirectory()}/var/fujin-shuttle/{$name}";
    }
}
