<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Refusal;

/** A place's URL or local path that is fit to be stored. No refusal quotes it. */
final readonly class PlaceUrl
{
    private const SCHEMES = ['http', 'https', 'sftp', 'ftp', 'ftps', 's3'];

    /** A parameter that sounds secret, and whose value is no reference. */
    private const SECRET_IN_QUERY = '~[?&][^=&]*(?:pass(?:word)?|pwd|secret|token|key|sig(?:nature)?)=(?!\{FUJIN_SECRET_\w+\}(?:&|$))~i';

    /** Empty for a local path. */
    public string $scheme;

    public function __construct(
        public string $text,
        string $field,
    ) {
        $this->scheme = (string) strstr($text, needle: '://', before_needle: true);
        $expected = $this->flaw();
        if ($expected !== null) {
            throw Refusal::invalid($field, $expected);
        }
    }

    public function isWeb(): bool
    {
        return in_array($this->scheme, ['http', 'https'], strict: true);
    }

    private function flaw(): ?string
    {
        $has = fn(string $pattern): bool => preg_match($pattern, $this->text) === 1;

        return match (true) {
            $has('~[\x00-\x1f]|^\s|\s$~D') => 'free of line breaks, and of spaces around it',
            // Also a password that holds a slash, and a URL that lacks its scheme.
            $has('~^(?:\w+://)?+[^/]*:[^@]*@~'),
            $has('~^(?:https?|s3)://[^/]*@~'),
                => 'free of a password; put it into an environment variable FUJIN_SECRET_…, and name that as the password',
            str_contains($this->text, '://') && !in_array($this->scheme, self::SCHEMES, strict: true)
                => 'a local path, or start with ' . implode('://, ', self::SCHEMES) . '://',
            $has('~^\w+://(?![^/?{}\s]+(?:[/?]|$))~D') => 'a URL with a host',
            $this->isWeb() && $has(self::SECRET_IN_QUERY)
                => 'free of secrets; write {FUJIN_SECRET_NAME} in the place of the value',
            $this->isWeb() => null,
            str_contains($this->text, '{FUJIN_SECRET_') => 'free of secrets, which only an HTTP link can take',
            $has('~/$|^\w+://[^/]*$~D') => 'a file\'s name or a pattern after its folder, such as out/*.csv',
            default => null,
        };
    }
}
