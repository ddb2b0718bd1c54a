<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Remote;

use Fujin\Shuttle\Profile\Fields;
use Fujin\Shuttle\Profile\TransferMode;
use Fujin\Shuttle\Refusal;

/** Which keys a source or a target takes, and which values. No refusal quotes a value, as it may be a secret. */
final readonly class PlaceRules
{
    private const SECRET = [
        Secrets::NAME,
        'the name of an environment variable FUJIN_SECRET_…, never the secret itself',
    ];

    /** The form of each, and how to describe it. */
    private const TEXTS = [
        'user' => ['[^\x00-\x1f]+', 'a name'],
        'password' => self::SECRET,
        'privateKey' => self::SECRET,
        'token' => self::SECRET,
        'tokenHeader' => ['[A-Za-z0-9_-]+', 'the name of a header'],
        'fingerprint' => ['[A-Za-z0-9+/=:, ]+', 'a SHA-256 fingerprint'],
        'endpoint' => ['https?://[^\s@?#]+', 'a URL without a login or a query'],
        'region' => ['[A-Za-z0-9-]+', 'a region such as eu-central-1'],
        'method' => ['PUT|POST', 'PUT or POST'],
        'marker' => ['[._-][A-Za-z0-9._-]+', 'an ending such as .ok'],
        'archive' => ['(?!\.(?:/\.?)*$)[^:\x00-\x1f]+', 'another folder on the same server, such as done'],
    ];

    private const RANGES = [
        'stableSeconds' => [0, 3600],
        'waitSeconds' => [0, 3600],
        'timeout' => [1, 600],
        'maxSize' => [1, 4000],
    ];

    private const LOGINS = [
        'http' => ['user', 'password', 'token', 'tokenHeader'],
        'https' => ['user', 'password', 'token', 'tokenHeader'],
        'sftp' => ['user', 'password', 'privateKey', 'fingerprint'],
        'ftp' => ['user', 'password'],
        'ftps' => ['user', 'password', 'fingerprint'],
        's3' => ['user', 'password', 'endpoint', 'region'],
    ];

    private PlaceUrl $url;

    public function __construct(
        private Fields $given,
        private TransferMode $mode,
    ) {
        $this->url = new PlaceUrl($given->text('url', 2000) ?? $given->missing('url'), $this->field('url'));
    }

    /** @return array<string, int|string> */
    public function values(): array
    {
        $keys = $this->keys();
        foreach (array_diff(array_keys($this->given->values), ['url', ...$keys]) as $key) {
            if (($this->given->values[$key] ?? '') !== '') {
                throw Refusal::invalid($this->field("{$key}"), 'left out; the keys are url, ' . implode(', ', $keys));
            }
        }
        $values = array_combine($keys, array_map($this->value(...), $keys));

        return [
            'url' => $this->url->text,
            ...array_filter($values, static fn(int|string|null $it): bool => $it !== null),
        ];
    }

    /** @return list<string> */
    private function keys(): array
    {
        $import = $this->mode === TransferMode::Import;

        return [
            ...(self::LOGINS[$this->url->scheme] ?? []),
            ...match (true) {
                $import => [
                    'marker',
                    'stableSeconds',
                    'waitSeconds',
                    'maxSize',
                    ...($this->url->isWeb() ? [] : ['archive']),
                ],
                $this->url->isWeb() => ['method'],
                default => ['marker'],
            },
            'timeout',
        ];
    }

    private function value(string $key): int|string|null
    {
        $form = $key === 'user' && $this->url->scheme === 's3' ? self::SECRET : self::TEXTS[$key] ?? null;
        if ($form === null) {
            return $this->given->int($key, ...self::RANGES[$key] ?? [0]);
        }
        $text = $this->given->text($key, 1000);

        return $text === null || preg_match("~^(?:{$form[0]})$~D", $text) === 1
            ? $text
            : throw Refusal::invalid($this->field($key), $form[1]);
    }

    private function field(string $key): string
    {
        return 'options.' . Place::OPTIONS[$this->mode->value] . ".{$key}";
    }
}
