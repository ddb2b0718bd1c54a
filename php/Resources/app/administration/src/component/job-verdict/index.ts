import type { PropType } from 'vue';
import type { Breach, RunRequest } from '../../api/changes';
import { jobs } from '../../api/routes';
import type { Job } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

/** The step from a preview, or from a run that a limit has stopped, to the import. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    emits: ['resumed'],

    data: () => ({ task: '', isAsking: false }),

    computed: {
        /** A pushed file is not the profile's, which is what a run would read. */
        isPushed(): boolean {
            return this.job.startedBy?.kind === 'push';
        },

        canFollow(): boolean {
            return !!this.job.profileId && !this.isPushed && (!this.job.dryRun || this.job.status === 'finished');
        },

        reasons(): string[] {
            return this.job.limits.map((breach) => this.reason(breach));
        },
    },

    methods: {
        reason({ limit, count, of, percent, message }: Breach): string {
            const values = { count: this.formatNumber(count), of: this.formatNumber(of), percent };

            return this.tOr(`limit.${limit}`, '') ? this.t(`limit.${limit}`, values) : message;
        },

        async start(task: string, request: RunRequest) {
            Object.assign(this, { task, isAsking: false });
            await this.attempt(() => this.runProfile(this.job.profileId ?? '', request));
            this.task = '';
        },

        /** Only as far as the user has seen, since the file or the shop may have changed meanwhile. */
        override() {
            const confirmed = Object.fromEntries(this.job.limits.map(({ limit, count }) => [limit, count]));

            return this.isPushed ? this.resume(confirmed) : this.start('override', { dryRun: false, confirmed });
        },

        async resume(confirmed: Record<string, number>) {
            Object.assign(this, { task: 'override', isAsking: false });
            await this.attempt(() => jobs.resume(this.job.id, { confirmed }));
            this.task = '';
            this.$emit('resumed');
        },
    },
});
