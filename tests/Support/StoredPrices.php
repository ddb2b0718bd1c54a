<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Support;

/** One of Shopware's price columns. */
final readonly class StoredPrices
{
    /** @var array<string, array<string, mixed>> entries by ISO code, sorted */
    public array $entries;

    public function __construct(Sql $sql, int|string|null $json)
    {
        $codes = $sql->pairs("SELECT CONCAT('c', LOWER(HEX(id))), iso_code FROM currency");
        $entries = [];
        foreach (Json::decode($json) as $key => $entry) {
            $entries[$codes[$key]] = $entry;
        }
        ksort($entries);
        $this->entries = $entries;
    }

    /** @return array<string, mixed> by ISO code */
    public function gross(): array
    {
        return array_map(static fn(array $entry): mixed => $entry['gross'], $this->entries);
    }

    /**
     * @param string|null $part `listPrice` or `regulationPrice`; the price itself otherwise
     * @return list<mixed>|null gross, net and linked
     */
    public function amount(string $currency = 'EUR', ?string $part = null): ?array
    {
        $amount = $part === null ? $this->entries[$currency] ?? null : $this->entries[$currency][$part] ?? null;

        return is_array($amount) ? [$amount['gross'], $amount['net'], $amount['linked']] : null;
    }

    /** @return mixed how far gross and net are below the list price */
    public function percentage(string $currency = 'EUR'): mixed
    {
        return $this->entries[$currency]['percentage'] ?? null;
    }
}
