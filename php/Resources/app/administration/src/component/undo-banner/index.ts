import type { PropType } from 'vue';
import { jobs } from '../../api/routes';
import type { Job } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

/** Offers to undo an import, and links an import with its undo. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    data: () => ({ isAsking: false, isBusy: false }),

    computed: {
        question(): string {
            const { stats, cleanup } = this.job;
            const spell = (counts: Record<string, number>) => Object.fromEntries(
                Object.entries(counts).map(([name, count]) => [name, this.formatNumber(count)]),
            );

            return this.t('undo.confirm', spell(stats)) + (cleanup ? ` ${this.t('undo.cleanup', spell(cleanup))}` : '');
        },
    },

    methods: {
        open(id: string) {
            return this.$router.push({ name: 'fujin.shuttle.job', params: { id } });
        },

        async undo() {
            [this.isAsking, this.isBusy] = [false, true];
            await this.attempt(async () => this.open(await jobs.undo(this.job.id)));
            this.isBusy = false;
        },
    },
});
