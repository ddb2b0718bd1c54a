import type { PropType } from 'vue';
import type { Job } from '../../api/types';
import common from '../../support/common';
import { countName } from '../../support/job';
import template from './template.html.twig';

const OUTCOMES = ['created', 'updated', 'noChange', 'skipped', 'errors', 'warnings', 'empty'] as const;

const UNDO_OUTCOMES = ['updated', 'noChange', 'skipped'] as const;

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    computed: {
        title(): string {
            const mode = this.t(this.job.undoes ? 'undo.label' : `mode.${this.job.transferMode ?? 'import'}`);

            return this.job.dataType === null ? mode : `${mode}: ${this.typeLabel(this.job.dataType)}`;
        },

        activity(): string {
            const { status, phase, phaseDone, phaseTotal } = this.job;
            if (status === 'waiting' || status === 'pending') {
                return this.t(status === 'waiting' ? 'phase.inLine' : 'phase.waiting');
            }
            if (!this.isActive(this.job) || phase === null) {
                return '';
            }
            const hasOwnCount = phaseTotal > 0 && ['fetching', 'resolving', 'media', 'reindexing', 'delivering'].includes(phase);

            return this.t(`phase.${phase}`) + (hasOwnCount ? ` (${Math.floor(100 * phaseDone / phaseTotal)} %)` : '');
        },

        rows(): string {
            const [processed, total] = [this.formatNumber(this.job.processed), this.formatNumber(this.job.total)];

            return this.job.total > 0 ? this.t('job.rowsOf', { processed, total }) : this.t('job.rows', { processed });
        },

        counts() {
            const { job } = this;
            const outcomes = OUTCOMES.filter((name) => name !== 'skipped' || job.stats.skipped > 0);
            const hasCounts = job.transferMode !== 'export' && job.status !== 'no_new_file';
            const names = hasCounts ? job.undoes ? UNDO_OUTCOMES : outcomes : [];

            return names.map((name) => ({ name, label: this.t(`grid.${countName(job, name)}`), value: job.stats[name] }));
        },

        cleanup() {
            return Object.entries(this.job.cleanup ?? {})
                .map(([name, value]) => ({ name, label: this.t(`grid.${countName(this.job, name)}`), value }));
        },

        facts(): Record<string, string> {
            const { job } = this;

            return {
                duration: this.formatDuration(job.duration),
                rate: job.rate ? this.t('job.rate', { rate: this.formatNumber(job.rate) }) : '–',
                ...(this.isActive(job) && { remaining: this.formatDuration(job.remaining) }),
                createdAt: this.formatTime(job.createdAt),
                startedBy: this.starter(job),
                file: job.fileName ?? '–',
            };
        },
    },
});
