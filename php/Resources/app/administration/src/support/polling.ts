import { ApiError } from '../api/http';
import common from './common';
import { Poller } from './poller';

/** A mixin that keeps a component's data fresh until the component goes. */
export default (pauseMs: number) => Shopware.Component.wrapComponentConfig({
    mixins: [common],

    data: () => ({ poller: new Poller(pauseMs), pollFailure: '' }),

    beforeUnmount() {
        this.poller.close();
    },

    methods: {
        /** `show` returns whether to go on. An outage is shown and outlasted; a refusal ends the polling. */
        poll<Data>(load: () => Promise<Data>, show: (data: Data) => boolean): Promise<void> {
            return this.poller.start(async (isCurrent) => {
                try {
                    const data = await load();
                    this.pollFailure = '';

                    return isCurrent() && show(data);
                } catch (error) {
                    this.pollFailure = this.explain(error);

                    return error instanceof ApiError && error.mayPass;
                }
            });
        },
    },
});
