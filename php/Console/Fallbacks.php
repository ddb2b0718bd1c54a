<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Engine\Derived;

final class Fallbacks
{
    /** @return list<string> one for each reason why the engine did not derive something */
    public static function lines(string $label, Derived $derived): array
    {
        $parts = [];
        foreach ($derived->fallbacks as $part => $reason) {
            $parts[$reason][] = $part;
        }
        foreach ($derived->left as $part => $left) {
            $parts[$left['reason']][] = "{$part} ({$left['count']})";
        }

        return array_map(
            static fn(string $reason): string => "{$label}: " . implode(', ', $parts[$reason]) . ", because {$reason}",
            array_keys($parts),
        );
    }
}
