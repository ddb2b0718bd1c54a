import { jobs } from '../../api/routes';
import type { Job } from '../../api/types';
import polling from '../../support/polling';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [polling(1000)],

    data: () => ({ job: null as Job | null, task: '' }),

    metaInfo() {
        return { title: this.$createTitle(this.job?.profileName ?? undefined) };
    },

    watch: {
        '$route.params.id': {
            immediate: true,
            handler(id: string) {
                if (this.$route.name === 'fujin.shuttle.job') {
                    this.job = null;
                    void this.follow(id);
                }
            },
        },
    },

    methods: {
        follow(id: string): Promise<void> {
            return this.poll(() => jobs.get(id), (job) => {
                this.job = job;

                return this.isActive(job);
            });
        },

        async perform(task: string, action: () => Promise<unknown>) {
            this.task = task;
            await this.attempt(action);
            this.task = '';
        },

        stop({ id }: Job) {
            return this.perform('stop', async () => {
                await jobs.stop(id);
                await this.follow(id);
            });
        },

        resume({ id }: Job) {
            return this.perform('resume', async () => {
                await jobs.resume(id);
                await this.follow(id);
            });
        },

        downloadErrorFile({ id }: Job) {
            return this.perform('download', () => jobs.downloadErrorFile(id));
        },

        downloadExportFile({ id }: Job) {
            return this.perform('download', () => jobs.downloadExportFile(id));
        },
    },
});
