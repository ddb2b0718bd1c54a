<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** Writes a CSV file again in another format, row by row. What looks like a number becomes one, as in a spreadsheet. */
final class Formats
{
    /** The extensions of the files. */
    public const ALL = ['csv.gz', 'csv.zip', 'xlsx', 'json', 'jsonl', 'xml'];

    public static function isNumber(string $cell): bool
    {
        return preg_match('/^(0|[1-9]\d{0,14})(\.\d+)?$/D', $cell) === 1;
    }

    /** @return string the path, beside the CSV file */
    public static function convert(string $csv, string $format): string
    {
        $path = "{$csv}.{$format}";
        match ($format) {
            'csv.gz' => copy($csv, "compress.zlib://{$path}"),
            'csv.zip' => self::zip($path, ['data.csv' => $csv]),
            'xlsx' => self::workbook($path, $csv),
            'json' => self::write($path, ['{"records": [', ",\n", ']}'], self::json($csv)),
            'jsonl' => self::write($path, ['', "\n", "\n"], self::json($csv)),
            'xml' => self::write($path, ['<records>', "\n", '</records>'], self::xml($csv)),
        };

        return $path;
    }

    /** @return iterable<int, list<string>> */
    private static function rows(string $csv): iterable
    {
        $file = new \SplFileObject($csv);
        $file->setFlags(\SplFileObject::READ_CSV | \SplFileObject::READ_AHEAD | \SplFileObject::SKIP_EMPTY);
        $file->setCsvControl(escape: '');

        return $file;
    }

    /** @return iterable<array<string, string>> the filled cells by header */
    private static function records(string $csv): iterable
    {
        $header = [];
        foreach (self::rows($csv) as $index => $row) {
            $header = $index === 0 ? $row : $header;
            yield from $index === 0 ? [] : [array_diff(array_combine($header, $row), [''])];
        }
    }

    /** @return iterable<string> */
    private static function json(string $csv): iterable
    {
        $typed = static fn(string $cell): mixed => self::isNumber($cell) ? json_decode($cell) : $cell;
        foreach (self::records($csv) as $record) {
            yield json_encode(array_map($typed, $record), JSON_THROW_ON_ERROR | JSON_UNESCAPED_SLASHES);
        }
    }

    /** @return iterable<string> */
    private static function xml(string $csv): iterable
    {
        $element = static fn(string $name, string $cell): string => (
            "<{$name}>" . htmlspecialchars($cell, ENT_XML1) . "</{$name}>"
        );
        foreach (self::records($csv) as $record) {
            yield '<record>' . implode('', array_map($element, array_keys($record), $record)) . '</record>';
        }
    }

    private static function workbook(string $path, string $csv): void
    {
        // Its files last as long as it does.
        $workbook = new Workbook(self::rows($csv));
        self::zip($path, $workbook->files);
    }

    /**
     * @param array{string, string, string} $frame what stands before, between and after the records
     * @param iterable<string> $records
     */
    private static function write(string $path, array $frame, iterable $records): void
    {
        [$before, $between, $after] = $frame;
        $file = fopen($path, mode: 'w');
        foreach ($records as $index => $record) {
            fwrite($file, ($index === 0 ? $before : $between) . $record);
        }
        fwrite($file, $after);
    }

    /** @param array<string, string> $files paths by their names in the archive */
    private static function zip(string $path, array $files): void
    {
        $zip = new \ZipArchive();
        $zip->open($path, \ZipArchive::CREATE | \ZipArchive::OVERWRITE);
        foreach ($files as $name => $file) {
            $zip->addFile($file, $name);
            $zip->setCompressionName($name, \ZipArchive::CM_DEFLATE, compflags: 3);
        }
        $zip->close();
    }
}
