<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Port\Shop;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\ShuttleException;

/** The request of docs/engine-interface.md. */
final readonly class Request
{
    public function __construct(
        private RunOptions $options,
        private Shop $shop,
        private ConnectionSettings $connection,
        private string $owner,
    ) {}

    /** Holds the database's password. */
    public function toJson(): string
    {
        $options = $this->options;
        $settings = Settings::toOptions(array_diff_key($this->shop->settings(), $options->overrides));
        $json = json_encode([
            'dataType' => $options->dataType,
            'file' => $options->file,
            'errorFile' => $options->errorFile ?? ($options->dryRun ? null : $this->defaultErrorFile()),
            'workDirectory' => $this->varPath('tmp'),
            'owner' => $options->handsOver() ? $this->owner : null,
            'connection' => $this->connection->toRequest(),
            'options' => [...$settings, ...$options->overrides, 'dryRun' => $options->dryRun],
            'shop' => (object) $this->shop->writeRules(),
        ]);

        return $json === false ? throw ShuttleException::requestIsNotUtf8() : $json;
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
