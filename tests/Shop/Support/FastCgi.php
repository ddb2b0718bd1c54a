<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

/** Stands in for the web server. Unlike `cgi-fcgi`, it can end a body before its announced length. */
final class FastCgi
{
    private const BEGIN = 1;
    private const END = 3;
    private const PARAMETERS = 4;
    private const INPUT = 5;
    private const OUTPUT = 6;

    /**
     * @param array<string, string> $variables
     * @return string the headers and the body of the answer
     */
    public static function exchange(string $socket, array $variables, string $body): string
    {
        $pairs = '';
        foreach ($variables as $name => $value) {
            $pairs .= pack('NN', strlen($name) | 0x8000_0000, strlen($value) | 0x8000_0000) . $name . $value;
        }
        $stream = stream_socket_client("unix://{$socket}");
        stream_set_timeout($stream, seconds: 300);
        $responder = self::record(self::BEGIN, content: "\0\1\0\0\0\0\0\0");
        fwrite($stream, $responder . self::stream(self::PARAMETERS, $pairs) . self::stream(self::INPUT, $body));
        // PHP would wait for the rest of a short body, as long as more could come.
        stream_socket_shutdown($stream, STREAM_SHUT_WR);

        $output = '';
        do {
            $head = unpack('x/Ctype/x2/nlength/Cpadding', stream_get_contents($stream, length: 8));
            $content = substr(
                stream_get_contents($stream, $head['length'] + $head['padding']),
                offset: 0,
                length: $head['length'],
            );
            $output .= $head['type'] === self::OUTPUT ? $content : '';
        } while ($head['type'] !== self::END);

        return $output;
    }

    private static function stream(int $type, string $content): string
    {
        $parts = [...str_split($content, length: 32_768), ''];

        return implode('', array_map(static fn(string $part): string => self::record($type, $part), $parts));
    }

    private static function record(int $type, string $content): string
    {
        return pack('CCnnxx', 1, $type, 1, strlen($content)) . $content;
    }
}
