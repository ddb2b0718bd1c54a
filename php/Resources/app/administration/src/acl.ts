const privileges = Shopware.Service('privileges');

privileges.addPrivilegeMappingEntry({
    category: 'permissions',
    parent: 'catalogues',
    key: 'fujin_shuttle',
    roles: {
        viewer: {
            // The options name these entities.
            privileges: ['fujin_shuttle:view', 'category:read', 'sales_channel:read', 'product_manufacturer:read'],
            dependencies: [],
        },
        editor: { privileges: ['fujin_shuttle:edit'], dependencies: ['fujin_shuttle.viewer'] },
    },
});

// The role editor's grid has no column for running.
privileges.addPrivilegeMappingEntry({
    category: 'additional_permissions',
    parent: null,
    key: 'fujin_shuttle',
    roles: {
        pusher: { privileges: ['fujin_shuttle:push'], dependencies: [] },
        runner: { privileges: ['fujin_shuttle:run'], dependencies: ['fujin_shuttle.viewer'] },
    },
});

export {};
