<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Run;

/** The choices for the form of a file, in the console and in profiles. */
final class FileOptions
{
    public const FORMATS = ['csv', 'xlsx', 'json', 'jsonl', 'xml'];

    public const EXPORT_FORMATS = ['csv', 'xlsx', 'jsonl'];

    public const DELIMITERS = [',', ';', 'tab', '|'];

    public const DECIMAL_MARKS = ['.', ','];

    public const DATE_ORDERS = ['dmy', 'mdy'];

    public const LINE_ENDS = ['lf', 'crlf'];

    /** The format that an export of this name has, unless an option names another. */
    public static function exportFormatOf(string $file): string
    {
        return match (strtolower(pathinfo($file, PATHINFO_EXTENSION))) {
            'xlsx' => 'xlsx',
            'jsonl', 'ndjson' => 'jsonl',
            default => 'csv',
        };
    }
}
