<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Api;

/** A file that the API answers with. */
final readonly class Download
{
    /** @param ?string $content null if it is read from the file */
    private function __construct(
        public string $name,
        public ?string $content = null,
        public string $file = '',
        public bool $isTemporary = false,
    ) {}

    public static function text(string $name, string $content): self
    {
        return new self(self::plain($name), $content);
    }

    public static function file(string $name, string $file): self
    {
        return new self(self::plain($name), file: $file);
    }

    public static function temporary(string $name, string $file): self
    {
        return new self(self::plain($name), file: $file, isTemporary: true);
    }

    public function contentType(): string
    {
        return match (pathinfo($this->name, PATHINFO_EXTENSION)) {
            'json' => 'application/json',
            'jsonl' => 'application/x-ndjson',
            'xlsx' => 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
            default => 'text/csv',
        };
    }

    /** The second name is for clients that know RFC 6266, such as browsers. */
    public function disposition(): string
    {
        $ascii = ltrim(
            (string) preg_replace('/[^A-Za-z0-9_.]+/', replacement: '-', subject: $this->name),
            characters: '-.',
        );

        return "attachment; filename=\"{$ascii}\"; filename*=utf-8''" . rawurlencode($this->name);
    }

    /** A profile's name can hold anything, and a file's cannot. */
    private static function plain(string $name): string
    {
        $words = preg_replace(
            '/[^\p{L}\p{M}\p{N}_.]+/u',
            replacement: '-',
            subject: mb_scrub($name, encoding: 'UTF-8'),
        );

        return ltrim((string) $words, characters: '-.');
    }
}
