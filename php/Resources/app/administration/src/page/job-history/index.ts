import { jobs, profiles } from '../../api/routes';
import type { Job, Paging } from '../../api/types';
import type { Choice } from '../../support/choices';
import { countName, STATUSES } from '../../support/job';
import polling from '../../support/polling';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [polling(3000)],

    data: () => ({
        jobs: null as Job[] | null,
        total: 0,
        paging: { page: 1, limit: 25 },
        profileChoices: [] as Choice[],
    }),

    metaInfo() {
        return { title: this.$createTitle(this.t('history.title')) };
    },

    computed: {
        /** In the address, so that Back from a run finds the same list. */
        filter(): { profile?: string; status?: string } {
            return this.$route.query;
        },

        columns() {
            const profile = this.$route.query.profile ? [] : ['profileName'];

            return this.gridColumns('createdAt', ...profile, 'status', 'outcome', 'duration', 'startedBy');
        },

        statusChoices(): Choice[] {
            return STATUSES.map((value) => ({ value, label: this.t(`status.${value}`) }));
        },
    },

    watch: {
        filter: {
            immediate: true,
            handler() {
                if (this.$route.name === 'fujin.shuttle.history') {
                    this.turnTo({ ...this.paging, page: 1 });
                }
            },
        },
    },

    async created() {
        await this.attempt(async () => {
            this.profileChoices = (await profiles.list()).map(({ id, name }) => ({ value: id, label: name }));
        });
    },

    methods: {
        async filterBy(name: 'profile' | 'status', value: string | null) {
            await this.$router.replace({ query: { ...this.filter, [name]: value ?? undefined } });
        },

        turnTo(paging: Paging) {
            this.paging = paging;
            const query = { ...paging, profileId: this.filter.profile, status: this.filter.status };
            void this.poll(() => jobs.list(query), (list) => {
                ({ jobs: this.jobs, total: this.total } = list);

                return list.jobs.some(this.isActive);
            });
        },

        outcome(job: Job): string {
            if (job.transferMode === 'export') {
                return this.t('history.exported', { count: this.formatNumber(job.processed) });
            }

            return (['created', 'updated', 'noChange', 'skipped', 'errors'] as const)
                .filter((name) => job.stats[name] > 0)
                .map((name) => this.t(`history.${countName(job, name)}`, { count: this.formatNumber(job.stats[name]) }))
                .join(', ') || '–';
        },
    },
});
