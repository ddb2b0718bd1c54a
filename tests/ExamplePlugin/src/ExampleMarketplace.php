<?php

declare(strict_types=1);

namespace Example\Marketplace;

use Shopware\Core\Framework\Plugin;
use Shopware\Core\Framework\Plugin\Context\InstallContext;
use Shopware\Core\Framework\Plugin\Context\UninstallContext;
use Shopware\Core\Kernel;

/** Sellers share one shop. The operator assigns products to them, and each seller's feed changes only its own. */
final class ExampleMarketplace extends Plugin
{
    #[\Override]
    public function install(InstallContext $installContext): void
    {
        Kernel::getConnection()->executeStatement((string) file_get_contents(__DIR__ . '/../offer.sql'));
    }

    #[\Override]
    public function uninstall(UninstallContext $uninstallContext): void
    {
        if (!$uninstallContext->keepUserData()) {
            Kernel::getConnection()->executeStatement('DROP TABLE IF EXISTS example_offer');
        }
    }
}
