<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Engine\Report;
use Fujin\Shuttle\Run\Breach;
use Fujin\Shuttle\Run\RunOptions;

/**
 * What a dry run would do, with a count and a few examples for each column.
 *
 * @psalm-import-type Group from Report
 */
final class ChangeTable
{
    private const HEAD = ['Change', 'Count', 'Row', 'Key', 'Old', 'New'];

    private const OUTLIERS = [
        'price_zero' => 'drops to zero',
        'price_fall' => 'falls sharply',
        'price_rise' => 'rises sharply',
    ];

    /** @return list<string> */
    public static function lines(Report $report): array
    {
        $rows = array_merge(...array_map(self::rows(...), $report->changes ?? []));
        if ($rows === []) {
            return [];
        }
        $widths = array_map(mb_strwidth(...), self::HEAD);
        foreach ($rows as $row) {
            $widths = array_map(
                static fn(int $width, string $cell): int => max($width, mb_strwidth($cell)),
                $widths,
                $row,
            );
        }
        $rule = array_map(static fn(int $width): string => str_repeat('-', $width), $widths);

        return array_map(
            static fn(array $row): string => rtrim(implode('  ', array_map(self::padded(...), $row, $widths))),
            [self::HEAD, $rule, ...$rows, $rule],
        );
    }

    /** @return list<string> for the end of the summary */
    public static function footnotes(Report $report, RunOptions $options): array
    {
        $list = $options->overrides['changesFile'] ?? null;
        $verdict = 'Without --force, a limit would stop the real run: ' . Breach::words($report->limits);

        return (
            $report->changes === null
                ? []
                : [...($list === null ? [] : ["All changes: {$list}"]), ...($report->limits === [] ? [] : [$verdict])]
        );
    }

    /**
     * @param Group $group
     * @return list<list<string>>
     */
    private static function rows(array $group): array
    {
        $rows = [];
        $lead = [self::label($group), (string) $group['count']];
        foreach ($group['examples'] as ['row' => $row, 'key' => $key, 'old' => $old, 'new' => $new]) {
            $rows[] = [...($rows === [] ? $lead : ['', '']), $row === 0 ? '' : (string) $row, $key, $old, $new];
        }

        return array_map(
            static fn(array $row): array => array_map(PlainText::printable(...), $row),
            $rows === [] ? [[...$lead, '', '', '', '']] : $rows,
        );
    }

    /** @param Group $group */
    private static function label(array $group): string
    {
        ['action' => $action, 'column' => $column] = $group;
        $entity = str_replace('_', replace: ' ', subject: $group['entity']);

        return match ($action) {
            'create' => "new {$entity}",
            'update' => "{$entity}: " . ($column === '' ? '(other data)' : $column),
            'delete' => "! {$entity} is deleted, which cannot be undone",
            'missing' => "! {$entity} is missing, and deactivated",
            'reactivate' => "{$entity} is back, and active again",
            'deactivate' => "! {$entity} is deactivated",
            default => "! {$column} " . (self::OUTLIERS[$action] ?? $action),
        };
    }

    private static function padded(string $cell, int $width): string
    {
        return $cell . str_repeat(' ', max(0, $width - mb_strwidth($cell)));
    }
}
