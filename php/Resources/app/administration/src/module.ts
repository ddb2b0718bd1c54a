const privilege = 'fujin_shuttle.viewer';

const subpage = (component: string, path: string) => (
    { component, path, meta: { privilege, parentPath: 'fujin.shuttle.index' } }
);

Shopware.Module.register('fujin-shuttle', {
    type: 'plugin',
    name: 'fujin-shuttle',
    title: 'fujin-shuttle.title',
    description: 'fujin-shuttle.description',
    color: '#57D9A3',
    icon: 'regular-products',
    favicon: 'icon-module-products.png',

    routes: {
        index: { component: 'fujin-profile-list', path: 'index', meta: { privilege } },
        profile: subpage('fujin-profile-detail', 'profile/:id?'),
        history: subpage('fujin-job-history', 'history'),
        job: subpage('fujin-job-detail', 'job/:id'),
    },

    navigation: [{
        id: 'fujin-shuttle',
        label: 'fujin-shuttle.title',
        parent: 'sw-catalogue',
        path: 'fujin.shuttle.index',
        position: 100,
        privilege,
    }],
});

export {};
