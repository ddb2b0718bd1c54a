<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** The files of an XLSX as Excel saves it: with all texts in one table. */
final class Workbook
{
    private const FRAME = [
        '[Content_Types].xml' => '<Types/>',
        '_rels/.rels' => '<Relationships><Relationship Type="officeDocument" Target="book.xml"/></Relationships>',
        '_rels/book.xml.rels' => '<Relationships><Relationship Id="1" Type="worksheet" Target="sheet.xml"/>
            <Relationship Type="sharedStrings" Target="texts.xml"/></Relationships>',
        'book.xml' => '<workbook><sheet name="Data" r:id="1"/></workbook>',
    ];

    /** @var array<string, string> paths by their names in the archive */
    public array $files = [];

    private readonly Folder $folder;

    private readonly \SplFileObject $texts;

    /** @var array<string, int> only some short texts, to save memory */
    private array $known = [];

    private int $count = 0;

    /** @param iterable<int, list<string>> $rows of at most 26 cells */
    public function __construct(iterable $rows)
    {
        $this->folder = new Folder();
        foreach (self::FRAME + ['sheet.xml' => '<worksheet><sheetData>', 'texts.xml' => '<sst>'] as $name => $xml) {
            $this->files[$name] = $this->folder->write(basename($name), $xml);
        }
        $sheet = new \SplFileObject($this->files['sheet.xml'], mode: 'a');
        $this->texts = new \SplFileObject($this->files['texts.xml'], mode: 'a');
        foreach ($rows as $index => $row) {
            $cell = fn(int $column): string => $this->cell(chr(ord('A') + $column) . ($index + 1), $row[$column]);
            $sheet->fwrite('<row>' . implode('', array_map($cell, array_keys($row))) . '</row>');
        }
        $sheet->fwrite('</sheetData></worksheet>');
        $this->texts->fwrite('</sst>');
    }

    private function cell(string $reference, string $text): string
    {
        if (Formats::isNumber($text)) {
            return "<c r=\"{$reference}\"><v>{$text}</v></c>";
        }
        $index = $this->known[$text] ?? null;
        if ($index === null) {
            $index = $this->count++;
            $this->texts->fwrite('<si><t>' . htmlspecialchars($text, ENT_XML1) . '</t></si>');
        }
        if (strlen($text) < 16 && count($this->known) < 50_000) {
            $this->known[$text] = $index;
        }

        return "<c r=\"{$reference}\" t=\"s\"><v>{$index}</v></c>";
    }
}
