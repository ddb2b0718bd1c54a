<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Command;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Refusal;
use Symfony\Component\Console\Input\InputOption;

/** The options for a dry run and for the limits, in the console, the API and profiles. */
final class SafetyOptions
{
    /** The console's name, the range and the description, by the engine's name. */
    private const LIMITS = [
        'maxPriceJumps' => [
            'max-price-jumps',
            0,
            20,
            'Percent of existing products whose price may jump [default: 20]',
        ],
        'maxDeactivated' => ['max-deactivated', 0, 20, 'Percent of them that may be deactivated [default: 20]'],
        'limitsFrom' => ['limits-from', 1, 100, 'From how many existing products on both apply [default: 100]'],
        'priceFall' => ['price-fall', 1, 50, 'A price jumps if it falls by so many percent [default: 50]'],
        'priceRise' => ['price-rise', 1, 900, 'A price jumps if it rises by so many percent [default: 900]'],
        'maxFailed' => ['max-failed', 0, 100, 'Percent of rows that may fail [default: no limit]'],
    ];

    /** @return list<InputOption> those that hold for one run, and are never stored in a profile */
    public static function forOneRun(): array
    {
        return [
            new InputOption('dry-run', description: 'Show what would change, and write nothing'),
            ...CommandLine::valueOptions(['changes' => 'With --dry-run: a .csv, .json or .jsonl file for all changes']),
            self::force(),
        ];
    }

    public static function force(): InputOption
    {
        return new InputOption('force', description: 'Write although a limit is exceeded');
    }

    /** @return array<string, bool|string> */
    public static function ofOneRun(CommandLine $given): array
    {
        return array_filter(['changesFile' => $given->text('changes'), 'force' => $given->flag('force')]);
    }

    /** @return array<string, bool|string> what a request to the API overrides */
    public static function ofRequest(Fields $body): array
    {
        $confirmed = $body->nested('confirmed');
        $limits = [...array_keys(self::LIMITS), CleanupOptions::LIMIT];
        Refusal::unlessKeysAreKnown(array_keys($confirmed->values), $limits);
        $counts = [];
        foreach ($limits as $limit) {
            $counts[$limit] = $confirmed->int($limit, 0);
        }
        $counts = array_filter($counts);

        return array_filter([
            'force' => $body->flag('force'),
            'confirmed' => $counts === [] ? null : json_encode($counts),
        ]);
    }

    /** @return list<InputOption> */
    public static function definitions(): array
    {
        $descriptions = [];
        foreach (self::LIMITS as [$name, , , $description]) {
            $descriptions[$name] = $description;
        }

        return [...self::forOneRun(), ...CommandLine::valueOptions($descriptions)];
    }

    /** @return array<string, bool|int|string|null> */
    public static function overrides(CommandLine $given): array
    {
        $overrides = self::ofOneRun($given);
        foreach (self::LIMITS as $key => [$name, $least, $most]) {
            $overrides[$key] = $given->count($name, $least, $most);
        }

        return $overrides;
    }

    /** @return array<string, ?int> */
    public static function ofProfile(Fields $given): array
    {
        $overrides = [];
        foreach (self::LIMITS as $key => [, $least, $most]) {
            $overrides[$key] = $given->int($key, $least, $most);
        }

        return $overrides;
    }
}
