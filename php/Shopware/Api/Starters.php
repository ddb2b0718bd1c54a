<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Shopware\Api;

use Fujin\Shuttle\Job\Starter;
use Fujin\Shuttle\Schema\Tables;
use Shopware\Core\Framework\Api\Context\AdminApiSource;
use Shopware\Core\Framework\Context;

/** The name is copied into the job, which may outlive the account. */
final readonly class Starters
{
    public function __construct(
        private Tables $tables,
    ) {}

    public function of(Context $context): Starter
    {
        $source = $context->getSource();
        if (!$source instanceof AdminApiSource) {
            return new Starter('system', '');
        }
        [$kind, $name, $id] = $source->getUserId() === null
            ? ['integration', 'label', $source->getIntegrationId()]
            : ['user', 'username', $source->getUserId()];

        return new Starter(
            $kind,
            $this->tables->column("SELECT {$name} FROM `{$kind}` WHERE id = UNHEX(?)", [$id])[0] ?? '',
        );
    }
}
