<?php

declare(strict_types=1);

namespace Fujin\Shuttle;

use Fujin\Shuttle\Extension\RequestHandler;
use Fujin\Shuttle\Extension\TemplateContributor;
use Fujin\Shuttle\Schema\SqlMigration;
use Fujin\Shuttle\Shopware\Alert\AlertMail;
use Fujin\Shuttle\Shopware\Predecessor;
use Fujin\Shuttle\Shopware\SafetyNet\MutedServices;
use Fujin\Shuttle\Shopware\SafetyNet\ServiceAudit;
use Shopware\Core\Framework\Plugin;
use Shopware\Core\Framework\Plugin\Context\InstallContext;
use Shopware\Core\Framework\Plugin\Context\UninstallContext;
use Shopware\Core\Kernel;
use Shopware\Core\System\SystemConfig\SystemConfigService;
use Symfony\Component\DependencyInjection\ContainerBuilder;

/** The one class outside php/Shopware/ that needs Shopware, which looks for Resources/ beside it. */
final class FujinShuttle extends Plugin
{
    #[\Override]
    public function build(ContainerBuilder $container): void
    {
        parent::build($container);
        // After the passes of other plugins, and while decorators are still told apart from what they decorate.
        $container->addCompilerPass(new ServiceAudit(), priority: -10_000);
        $container->addCompilerPass(new MutedServices(), priority: -10_001);
        $container->registerForAutoconfiguration(RequestHandler::class)->addTag(RequestHandler::HANDLER_TAG);
        $container->registerForAutoconfiguration(TemplateContributor::class)->addTag(TemplateContributor::TEMPLATE_TAG);
    }

    #[\Override]
    public function getMigrationNamespace(): string
    {
        return __NAMESPACE__ . '\Shopware\Migration';
    }

    /** Shopware has just stored the default settings. */
    #[\Override]
    public function install(InstallContext $installContext): void
    {
        /** @var SystemConfigService $config */
        $config = $this->container?->get(SystemConfigService::class);
        Predecessor::copySettings($config);
    }

    /** Shopware itself removes the record of the migrations, and only those settings that `config.xml` declares. */
    #[\Override]
    public function uninstall(UninstallContext $uninstallContext): void
    {
        if ($uninstallContext->keepUserData()) {
            return;
        }
        AlertMail::uninstall(Kernel::getConnection());
        $tables = array_map(static fn(SqlMigration $migration): ?string => $migration->table(), SqlMigration::all());
        $own = array_diff(array_filter($tables), Predecessor::tablesInUse(Kernel::getConnection()));
        foreach (array_reverse($own) as $table) {
            Kernel::getConnection()->executeStatement("DROP TABLE IF EXISTS `{$table}`");
        }
        Kernel::getConnection()->executeStatement(
            "DELETE FROM system_config WHERE configuration_key LIKE 'FujinShuttle.config.%'",
        );
    }
}
