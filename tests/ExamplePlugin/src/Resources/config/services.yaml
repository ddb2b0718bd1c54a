services:
    _defaults:
        autowire: true
        autoconfigure: true
        bind:
            string $logDirectory: '%kernel.logs_dir%'

    Example\Marketplace\OfferType:
        tags: [fujin_shuttle.template_contributor, fujin_shuttle.request_handler]

    Example\Marketplace\SellerGuard:
        decorates: Fujin\Shuttle\Extension\OwnershipGuard

    Example\Marketplace\RunJournal:
        tags:
            - { name: kernel.event_listener, method: starting }
            - { name: kernel.event_listener, method: changed }
            - { name: kernel.event_listener, method: ended }
