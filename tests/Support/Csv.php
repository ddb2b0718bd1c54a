<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

final class Csv
{
    /** @param list<array<string, int|string>> $rows cells by header; a cell that a row lacks is blank */
    public static function write(array $rows): string
    {
        $blank = array_fill_keys(array_keys(array_replace([], ...$rows)), value: '');
        $file = new \SplTempFileObject();
        $file->fputcsv(array_keys($blank), escape: '');
        foreach ($rows as $row) {
            $file->fputcsv(array_replace($blank, $row), escape: '');
        }
        $length = (int) $file->ftell();
        $file->rewind();

        return (string) $file->fread($length);
    }

    /** @return list<array<string, string>> cells by header */
    public static function read(string $content): array
    {
        $file = new \SplTempFileObject();
        $file->fwrite(str_starts_with($content, "\u{FEFF}") ? substr($content, offset: 3) : $content);
        $file->rewind();
        $header = $file->fgetcsv(escape: '');
        $rows = [];
        while (!$file->eof()) {
            $cells = $file->fgetcsv(escape: '');
            if (is_array($cells) && $cells !== [null]) {
                $rows[] = array_combine($header, $cells);
            }
        }

        return $rows;
    }
}
