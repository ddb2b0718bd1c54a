services:
    _defaults:
        autowire: true
        autoconfigure: true
        bind:
            string $projectDirectory: '%kernel.project_dir%'
            $servicesResetter: '@services_resetter'
            iterable $entityIndexers: !tagged_iterator shopware.entity_indexer

    Fujin\Shuttle\ProfileFacade: ~
    Fujin\Shuttle\Command\RunCommand: ~
    Fujin\Shuttle\Command\ExportCommand: ~
    Fujin\Shuttle\Command\TemplateCommand: ~
    Fujin\Shuttle\Command\ReindexCommand: ~
    Fujin\Shuttle\Engine\Workplace: ~
    Fujin\Shuttle\Reindex\Reindexer: ~
    Fujin\Shuttle\Extension\Plugins: ~
    Fujin\Shuttle\Extension\TypeRegistry:
        arguments:
            - !tagged_iterator fujin_shuttle.request_handler
            - !tagged_iterator fujin_shuttle.template_contributor
    Fujin\Shuttle\Extension\OwnershipGuard:
        class: Fujin\Shuttle\Extension\AllowAll
    Fujin\Shuttle\Reindex\ProductQueries: ~

    Fujin\Shuttle\Shopware\:
        resource: '../../Shopware/'
        exclude: '../../Shopware/{Migration,ProductIndexing.php,IndexProductsMessage.php,SafetyNet/Tampering.php,SafetyNet/ServiceAudit.php,SafetyNet/MutedServices.php}'

    Fujin\Shuttle\Port\Shop: '@Fujin\Shuttle\Shopware\InstalledShop'
    Fujin\Shuttle\Port\ConditionCheck: '@Fujin\Shuttle\Shopware\RuleClasses'
    Fujin\Shuttle\Port\Listeners: '@Fujin\Shuttle\Shopware\DispatchedEvents'
    Fujin\Shuttle\Port\HandOver: '@Fujin\Shuttle\Shopware\IndexingHandOver'
