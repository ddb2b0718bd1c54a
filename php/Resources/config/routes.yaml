fujin_shuttle:
    resource: '../../Shopware/Api/*Controller.php'
    type: attribute
    prefix: /api/_action/fujin-shuttle
    name_prefix: api.fujin_shuttle.
    defaults:
        _routeScope: [api]
