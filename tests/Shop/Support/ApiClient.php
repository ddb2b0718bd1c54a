<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

/** The admin API, as one user or integration. A path is below the plugin's own unless it starts with `/api/`. */
final readonly class ApiClient
{
    public const BASE = '/api/_action/fujin-shuttle';

    /** @param array<string, string> $headers */
    public function __construct(
        private Fpm $server,
        private array $headers = [],
    ) {}

    /** @param array<string, string> $grant */
    public function logIn(array $grant): self
    {
        $answer = $this->send('POST', '/api/oauth/token', $grant)->json();

        return new self($this->server, ['HTTP_AUTHORIZATION' => "Bearer {$answer['access_token']}"]);
    }

    public function on(Fpm $server): self
    {
        return new self($server, $this->headers);
    }

    public function get(string $path): Reply
    {
        return $this->request('GET', $path, '', '');
    }

    /** @param array<string, mixed> $body */
    public function send(string $method, string $path, array $body = []): Reply
    {
        return $this->request($method, $path, 'application/json', json_encode((object) $body, JSON_THROW_ON_ERROR));
    }

    /** @param array<string, int|string> $form */
    public function upload(string $path, string $content, array $form = []): Reply
    {
        $boundary = bin2hex(random_bytes(8));
        $body = '';
        foreach ([...$form, 'file"; filename="feed.csv' => $content] as $name => $value) {
            $body .= "--{$boundary}\r\nContent-Disposition: form-data; name=\"{$name}\"\r\n\r\n{$value}\r\n";
        }

        return $this->request('POST', $path, "multipart/form-data; boundary={$boundary}", "{$body}--{$boundary}--\r\n");
    }

    public function request(string $method, string $path, string $contentType, string $body): Reply
    {
        $uri = str_starts_with($path, '/api/') ? $path : self::BASE . $path;
        $headers = [...$this->headers, 'HTTP_ACCEPT' => 'application/json', 'CONTENT_TYPE' => $contentType];

        return $this->server->request($method, $uri, $headers, $body);
    }
}
