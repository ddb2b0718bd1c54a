<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Port;

/** What a run must know about the installation that it works in. */
interface Shop
{
    public const SETTINGS_DOMAIN = 'FujinShuttle.config';

    public function projectDirectory(): string;

    /** @return array<array-key, mixed> the plugin's stored settings, by their keys within the domain */
    public function settings(): array;

    /** @return array<string, mixed> the `shop` part of the engine's request */
    public function writeRules(): array;
}
