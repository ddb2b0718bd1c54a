services:
    _defaults:
        autowire: true
        autoconfigure: true
        bind:
            string $projectDirectory: '%kernel.project_dir%'
            $servicesResetter: '@services_resetter'
            iterable $entityIndexers: !tagged_iterator shopware.entity_indexer

    Fujin\Shuttle\ProfileFacade: ~
    Fujin\Shuttle\Schema\Tables: ~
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
    Fujin\Shuttle\Reindex\DependentPages: ~

    Fujin\Shuttle\Command\:
        resource: '../../Command/*Command.php'
    # The container drops the value objects among these, since no service asks for them.
    Fujin\Shuttle\:
        resource: '../../{Alert,Api,Feed,File,Job,Media,Profile,Push,Remote,Schedule}/*.php'

    Fujin\Shuttle\Shopware\:
        resource: '../../Shopware/'
        exclude: '../../Shopware/{Migration,ProductIndexing.php,IndexProductsMessage.php,SafetyNet/Tampering.php,SafetyNet/ServiceAudit.php,SafetyNet/MutedServices.php}'

    Fujin\Shuttle\Port\Queue: '@Fujin\Shuttle\Shopware\Queue\MessengerQueue'
    Fujin\Shuttle\Port\MediaStore: '@Fujin\Shuttle\Shopware\Media\ShopwareStore'
    Fujin\Shuttle\Port\ProductRemover: '@Fujin\Shuttle\Shopware\Feed\DalRemover'
    Fujin\Shuttle\Port\Shop: '@Fujin\Shuttle\Shopware\InstalledShop'
    Fujin\Shuttle\Port\ConditionCheck: '@Fujin\Shuttle\Shopware\RuleClasses'
    Fujin\Shuttle\Port\Listeners: '@Fujin\Shuttle\Shopware\DispatchedEvents'
    Fujin\Shuttle\Port\HandOver: '@Fujin\Shuttle\Shopware\IndexingHandOver'
