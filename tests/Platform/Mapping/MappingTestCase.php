<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Platform\Mapping;

use Fujin\Shuttle\Tests\Support\ImportTestCase;

abstract class MappingTestCase extends ImportTestCase
{
    /**
     * @param string|array<string, mixed> $mapping
     * @return string the option
     */
    protected function mapping(string|array $mapping): string
    {
        $json = is_string($mapping) ? $mapping : json_encode($mapping, JSON_THROW_ON_ERROR);

        return '--mapping=' . $this->folder->write('mapping.json', $json);
    }

    /**
     * @param array<string, mixed> $rules
     * @param array<string, mixed> $rest
     * @return string the option, for a file whose column `sku` is enough for a new product
     */
    protected function rules(array $rules, array $rest = []): string
    {
        $least = ['product_number' => 'sku', 'name' => ['value' => 'Kettle'], 'price' => ['value' => 10]];

        return $this->mapping([
            'columns' => [
                ...$least,
                'tax_rate' => ['value' => 19],
                'visibility' => ['value' => 'Storefront'],
                ...$rules,
            ],
            ...$rest,
        ]);
    }
}
