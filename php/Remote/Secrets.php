<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\ShuttleException;

/** The only environment variables that a profile can name. They are read when a transfer starts, for the engine alone. */
final class Secrets
{
    public const NAME = 'FUJIN_SECRET_[A-Z0-9_]+';

    private const KEYS = ['user', 'password', 'privateKey', 'token'];

    /** @return array<string, string> by name */
    public static function of(Place $place): array
    {
        $inUrl = [];
        preg_match_all('/\{(' . self::NAME . ')\}/', $place->url(), $inUrl);
        $named = array_map(strval(...), array_intersect_key($place->values, array_flip(self::KEYS)));
        $secrets = [];
        foreach ([...$inUrl[1], ...array_values($named)] as $name) {
            if (preg_match('/^' . self::NAME . '$/D', $name) !== 1) {
                continue;
            }
            // Symfony's Dotenv fills $_SERVER, not the process environment.
            $value = $_SERVER[$name] ?? getenv($name);
            $secrets[$name] = is_string($value) && $value !== ''
                ? $value
                : throw new ShuttleException("the environment variable {$name} is not set for this process");
        }

        return $secrets;
    }
}
