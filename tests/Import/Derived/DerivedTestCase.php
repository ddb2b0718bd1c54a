<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Derived;

use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Result;

abstract class DerivedTestCase extends ImportTestCase
{
    protected function reindex(string ...$options): Result
    {
        return new Result($this->console->startCommand('reindex', '--json', ...$options));
    }

    /** @return list<string> */
    protected function staleParts(): array
    {
        return array_keys($this->reindex('--check')->get('derived')['stale']);
    }

    /** @return list<int|string|null> */
    protected function urls(): array
    {
        return $this->sql->column(
            "SELECT CONCAT_WS(' ', seo_path_info, product_number, IF(is_canonical, NULL, 'former'),
            IF(is_deleted, 'deleted', NULL)) FROM seo_url JOIN product ON product.id = foreign_key ORDER BY 1",
        );
    }

    protected function useProductTemplate(string $template): void
    {
        $this->sql->execute("UPDATE seo_url_template SET template = ? WHERE entity_name = 'product'", $template);
    }
}
