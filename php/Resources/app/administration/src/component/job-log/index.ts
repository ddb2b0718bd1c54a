import type { PropType } from 'vue';
import { jobs } from '../../api/routes';
import type { Job, LogLevel, LogPage, Paging } from '../../api/types';
import type { Choice } from '../../support/choices';
import polling from '../../support/polling';
import template from './template.html.twig';

const VARIANTS: Record<LogLevel, string> = { ERROR: 'danger', WARNING: 'warning', INFO: 'info', DEBUG: 'neutral' };

const TYPING_PAUSE_MS = 300;

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [polling(2000)],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    data: () => ({
        log: null as LogPage | null,
        paging: { page: 1, limit: 25 },
        level: null as LogLevel | null,
        search: '',
        typing: 0,
    }),

    computed: {
        levels(): Choice[] {
            return Object.entries(this.log?.levels ?? {})
                .filter(([level, count]) => count > 0 || level === this.level)
                .map(([value, count]) => ({ value, label: `${this.t(`level.${value}`)} (${this.formatNumber(count)})` }));
        },

        rows() {
            return (this.log?.entries ?? []).map((entry, id) => ({ ...entry, id, variant: VARIANTS[entry.level] }));
        },

        isCut(): boolean {
            return !this.isActive(this.job) && this.log !== null && this.log.levels.ERROR < this.job.stats.errors;
        },
    },

    watch: {
        'job.status': { handler: 'load', immediate: true },

        level() {
            this.turnTo({ ...this.paging, page: 1 });
        },

        search() {
            clearTimeout(this.typing);
            this.typing = window.setTimeout(() => this.turnTo({ ...this.paging, page: 1 }), TYPING_PAUSE_MS);
        },
    },

    methods: {
        turnTo(paging: Paging) {
            this.paging = paging;
            this.load();
        },

        load() {
            const query = { ...this.paging, level: this.level ?? undefined, search: this.search || undefined };
            void this.poll(() => jobs.log(this.job.id, query), (log) => {
                this.log = log;

                return this.isActive(this.job);
            });
        },
    },
});
