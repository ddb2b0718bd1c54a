<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Shop\Support;

use Fujin\Shuttle\Tests\Support\Json;

/** The shop's first storefront sales channel, as a customer sees it. */
final readonly class Storefront
{
    private const TYPE = '8a243080f92e4c719546314b577cf82b';

    public string $id;

    public string $name;

    public string $rootCategory;

    private string $accessKey;

    private string $host;

    private string $visitor;

    public function __construct(
        private RealShop $shop,
    ) {
        $channels = $shop->sql->rows(
            "SELECT LOWER(HEX(c.id)), t.name, LOWER(HEX(c.navigation_category_id)), c.access_key, d.url
             FROM sales_channel c
             JOIN sales_channel_translation t ON t.sales_channel_id = c.id AND t.language_id = UNHEX(?)
             JOIN sales_channel_domain d ON d.sales_channel_id = c.id AND d.language_id = t.language_id
             WHERE c.type_id = UNHEX(?) AND c.active AND d.url REGEXP '^http://[^/]+$' ORDER BY c.created_at",
            ShopTestCase::SYSTEM_LANGUAGE,
            self::TYPE,
        );
        $channel = $channels[0] ?? throw new \RuntimeException(
            'The shop needs a storefront with a plain http:// domain',
        );
        [$this->id, $this->name, $this->rootCategory, $this->accessKey, $url] = array_values($channel);
        $this->host = substr($url, strlen('http://'));
        $this->visitor = bin2hex(random_bytes(16));
    }

    /**
     * @param array<string, mixed> $parameters
     * @return array<array-key, mixed>
     */
    public function api(string $route, array $parameters = [], string $method = 'POST'): array
    {
        $headers = [
            "Host: {$this->host}",
            'Content-Type: application/json',
            "sw-access-key: {$this->accessKey}",
            "sw-context-token: {$this->visitor}",
        ];
        $body = json_encode((object) $parameters, JSON_THROW_ON_ERROR);
        [$answer] = $this->shop->web->request($method, "/store-api/{$route}", $headers, $body);

        return Json::decode($answer === '' ? null : $answer);
    }

    /** @return list<string> product numbers, sorted */
    public function listing(string $category): array
    {
        return self::numbers($this->api("product-listing/{$category}"));
    }

    /** @return list<string> product numbers, sorted */
    public function search(string $term): array
    {
        return self::numbers($this->api('search', ['search' => $term]));
    }

    /** Through the HTTP cache. */
    public function html(string $path): string
    {
        [$html, $redirect] = $this->shop->web->request('GET', $path, ["Host: {$this->host}"]);

        return $redirect === null ? $html : $this->html($redirect);
    }

    /** The text and the buttons of a page. */
    public function page(string $path): string
    {
        $html = $this->html($path);
        $text = strip_tags(preg_replace('~<(script|style)\b.*?</\1>~s', replacement: '', subject: $html), ['button']);

        return preg_replace('/\s+/', replacement: ' ', subject: $text);
    }

    /**
     * @param array<array-key, mixed> $listing
     * @return list<string>
     */
    private static function numbers(array $listing): array
    {
        $numbers = array_column($listing['elements'], 'productNumber');
        sort($numbers);

        return $numbers;
    }
}
