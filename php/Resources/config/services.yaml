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
    Fujin\Shuttle\Reindex\ProductQueries: ~

    Fujin\Shuttle\Shopware\:
        resource: '../../Shopware/'
        exclude: '../../Shopware/{Migration,ProductIndexing.php}'

    Fujin\Shuttle\Port\Shop: '@Fujin\Shuttle\Shopware\InstalledShop'
    Fujin\Shuttle\Port\HandOver: '@Fujin\Shuttle\Shopware\IndexingHandOver'
