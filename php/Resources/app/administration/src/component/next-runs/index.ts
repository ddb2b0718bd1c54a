import type { PropType } from 'vue';
import { ApiError } from '../../api/http';
import { nextRuns, type Schedule } from '../../api/unattended';
import common from '../../support/common';
import template from './template.html.twig';
import './style.css';

const TYPING_PAUSE_MS = 300;

/** What a schedule means, as the server reads it, before it is saved. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        schedule: { type: Object as PropType<Schedule>, required: true },
        isDate: Boolean,
    },

    data: () => ({ runs: null as string[] | null, failure: '', timer: 0 }),

    watch: {
        schedule: {
            immediate: true,
            handler() {
                window.clearTimeout(this.timer);
                this.timer = window.setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
            },
        },
    },

    beforeUnmount() {
        window.clearTimeout(this.timer);
    },

    methods: {
        async refresh() {
            const { schedule } = this;
            const options = { weekday: 'short', month: 'short', timeZone: schedule.timeZone, timeZoneName: 'short' } as const;
            const outcome = await nextRuns(schedule).then(
                (runs) => ({ runs: runs.map((run) => Shopware.Utils.format.date(run, options)), failure: '' }),
                (error: unknown) => ({ runs: null, failure: this.mistake(error) }),
            );
            if (schedule === this.schedule) {
                Object.assign(this, outcome);
            }
        },

        mistake(error: unknown): string {
            const field = error instanceof ApiError ? error.parameters.field : undefined;
            const isAboutWhen = field !== undefined && field !== 'schedule.timeZone';

            return isAboutWhen ? this.t(this.isDate ? 'schedule.wrongDate' : 'schedule.wrongCron') : this.explain(error);
        },
    },
});
