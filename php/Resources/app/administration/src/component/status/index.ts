import type { PropType } from 'vue';
import type { Job } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

const VARIANTS = {
    waiting: 'neutral',
    pending: 'neutral',
    running: 'info',
    stopping: 'warning',
    stopped: 'warning',
    finished: 'success',
    finishedWithErrors: 'warning',
    no_new_file: 'neutral',
    error: 'danger',
};

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    computed: {
        state(): keyof typeof VARIANTS {
            return this.job.status === 'finished' && this.job.stats.errors > 0 ? 'finishedWithErrors' : this.job.status;
        },

        variant(): string {
            return VARIANTS[this.state];
        },
    },
});
