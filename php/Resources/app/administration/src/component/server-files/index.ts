import { shop } from '../../api/routes';
import type { ServerFile } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

const SHOWN = 100;

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    emits: ['choose', 'close'],

    data: () => ({ files: [] as ServerFile[], truncated: false, search: '', isLoading: true }),

    computed: {
        matches(): ServerFile[] {
            return this.files.filter(({ path }) => path.toLowerCase().includes(this.search.trim().toLowerCase()));
        },

        rows(): ServerFile[] {
            return this.matches.slice(0, SHOWN).map((file) => ({ id: file.path, ...file }));
        },
    },

    async created() {
        await this.attempt(async () => {
            ({ files: this.files, truncated: this.truncated } = await shop.serverFiles());
        });
        this.isLoading = false;
    },
});
