services:
    Example\Search\SynonymAnalyzer:
        decorates: Shopware\Core\Content\Product\SearchKeyword\ProductSearchKeywordAnalyzer
        arguments: ['@.inner']

    Example\Search\ProductListener:
        arguments: ['%kernel.logs_dir%']
        tags: [kernel.event_subscriber]
