import { shop } from '../../api/routes';
import type { ShopStatus } from '../../api/types';
import polling from '../../support/polling';
import template from './template.html.twig';

/** What keeps runs from working: a missing extension, or a queue without a worker. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [polling(10_000)],

    props: {
        /** Whether the page's own run waits for a worker. Without it, any run counts. */
        waiting: { type: Boolean, default: null },
    },

    data: () => ({ status: null as ShopStatus | null }),

    computed: {
        lacksWorker(): boolean {
            return (this.waiting as boolean | null) ?? (this.status?.waitingJobs ?? 0) > 0;
        },
    },

    created() {
        void this.poll(shop.status, (status) => {
            this.status = status;

            return true;
        });
    },
});
