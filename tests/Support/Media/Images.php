<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support\Media;

/** Valid images, made without GD. Each seed gives other bytes. */
final class Images
{
    public const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>';

    /** 16 by 8 blue pixels, from the tables on. */
    private const JPEG =
        '/9sAQwAbEhQXFBEbFxYXHhwbIChCKyglJShROj0wQmBVZWRfVV1baniZgWpxkHNbXYW1hpCeo6utq2eAvMm6pseZqKuk/9sAQwEcHh4o'
            . 'IyhOKytOpG5dbqSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSk/8AAEQgACAAQAwEiAAIRAQMR'
            . 'Af/EAB8AAAEFAQEBAQEBAAAAAAAAAAABAgMEBQYHCAkKC//EALUQAAIBAwMCBAMFBQQEAAABfQECAwAEEQUSITFBBhNRYQcicRQygZGh'
            . 'CCNCscEVUtHwJDNicoIJChYXGBkaJSYnKCkqNDU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6g4SFhoeIiYqSk5SV'
            . 'lpeYmZqio6Slpqeoqaqys7S1tre4ubrCw8TFxsfIycrS09TV1tfY2drh4uPk5ebn6Onq8fLz9PX29/j5+v/EAB8BAAMBAQEBAQEBAQEA'
            . 'AAAAAAABAgMEBQYHCAkKC//EALURAAIBAgQEAwQHBQQEAAECdwABAgMRBAUhMQYSQVEHYXETIjKBCBRCkaGxwQkjM1LwFWJy0QoWJDTh'
            . 'JfEXGBkaJicoKSo1Njc4OTpDREVGR0hJSlNUVVZXWFlaY2RlZmdoaWpzdHV2d3h5eoKDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKz'
            . 'tLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uLj5OXm5+jp6vLz9PX29/j5+v/aAAwDAQACEQMRAD8Aq0UUV2HMf//Z';

    /** The seed is in a comment, which also fills it up. */
    public static function jpeg(string $seed, int $bytes = 1000): string
    {
        $start = "\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0\xff\xfe";
        $rest = base64_decode(self::JPEG, strict: true);
        $length = $bytes - strlen($start . $rest);

        return (
            $start
            . pack('n', $length)
            . substr(str_repeat(md5($seed), intdiv($length, num2: 32) + 1), offset: 0, length: $length - 2)
            . $rest
        );
    }

    public static function png(string $seed, int $side = 4): string
    {
        $chunk = static fn(string $body): string => pack('N', strlen($body) - 4) . $body . pack('N', crc32($body));
        $line = "\0" . str_repeat(substr(md5($seed, binary: true), offset: 0, length: 3), $side);
        $chunks = [
            'IHDR' . pack('NN', $side, $side) . "\x08\2\0\0\0",
            'IDAT' . gzcompress(str_repeat($line, $side)),
            'IEND',
        ];

        return "\x89PNG\r\n\x1a\n" . implode('', array_map($chunk, $chunks));
    }
}
