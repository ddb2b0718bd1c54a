<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Bench;

use Fujin\Shuttle\Tests\Shop\Support\WebServer;
use Fujin\Shuttle\Tests\Support\Defaults;
use Fujin\Shuttle\Tests\Support\Json;
use Fujin\Shuttle\Tests\Support\Sql;

/** A guest who orders through the Store API of the storefront. */
final class Customer
{
    private readonly string $accessKey;

    private string $token;

    public function __construct(
        private readonly WebServer $web,
        Sql $sql,
    ) {
        [$channel] = $sql->rows('SELECT c.access_key, LOWER(HEX(c.country_id)) country, d.url FROM sales_channel c
             JOIN sales_channel_domain d ON d.sales_channel_id = c.id
             JOIN sales_channel_translation t ON t.sales_channel_id = c.id AND t.language_id = UNHEX(?)
             WHERE t.name = ?', Defaults::SYSTEM_LANGUAGE, 'Storefront');
        [$this->accessKey, $this->token] = [(string) $channel['access_key'], bin2hex(random_bytes(16))];
        $name = ['firstName' => 'Bench', 'lastName' => 'Guest'];
        $this->post('account/register', [
            ...$name,
            'guest' => true,
            'email' => 'guest@example.com',
            'storefrontUrl' => $channel['url'],
            'acceptedDataProtection' => true,
            'billingAddress' => [
                'street' => 'Street 1',
                'zipcode' => '12345',
                'city' => 'Town',
                'countryId' => $channel['country'],
            ],
        ]);
    }

    /**
     * @param list<string> $products binary ids
     * @return float the seconds of the order itself, without filling the cart
     */
    public function order(array $products): float
    {
        $item = static fn(string $id): array => ['type' => 'product', 'referencedId' => bin2hex($id), 'quantity' => 1];
        $this->post('checkout/cart/line-item', ['items' => array_map($item, $products)]);
        $start = microtime(true);
        $ordered = count($this->post('checkout/order', [])['lineItems']);

        return $ordered === count($products)
            ? microtime(true) - $start
            : throw new \RuntimeException("An order has only {$ordered} of its products");
    }

    /**
     * @param array<string, mixed> $body
     * @return array<array-key, mixed>
     */
    private function post(string $route, array $body): array
    {
        $headers = [
            'Content-Type: application/json',
            "sw-access-key: {$this->accessKey}",
            "sw-context-token: {$this->token}",
        ];
        [$answer, , $answerHeaders] = $this->web->request(
            'POST',
            "/store-api/{$route}",
            $headers,
            json_encode((object) $body, JSON_THROW_ON_ERROR),
        );
        // Registering gives the visitor a new token.
        $this->token =
            array_values(preg_filter('/^sw-context-token: /i', replacement: '', subject: $answerHeaders))[0]
            ?? $this->token;

        return Json::decode($answer);
    }
}
