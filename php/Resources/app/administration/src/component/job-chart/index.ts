import type { PropType } from 'vue';
import type { Job } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

const CHANGES = { created: '#37d046', updated: '#189eff', errors: '#de294c' };

const SHORT_TIME = { year: undefined, month: 'short', day: 'numeric' } as const;

/** ApexCharts draws labels as HTML, so it gets only times and numbers. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        jobs: { type: Array as PropType<Job[]>, required: true },
    },

    computed: {
        runs(): Job[] {
            return this.jobs.filter((job) => !this.isActive(job) && !job.dryRun && job.duration !== null).reverse();
        },

        /** Changes only with the bars, so that polling does not redraw them. */
        identity(): string {
            return this.runs.map(({ id }) => id).join();
        },

        charts() {
            const changes = Object.keys(CHANGES) as (keyof typeof CHANGES)[];

            return {
                duration: {
                    series: [this.series('duration', (job) => job.duration ?? 0)],
                    options: this.options(['#758ca3'], this.formatDuration),
                },
                changes: {
                    series: changes.map((name) => this.series(name, (job) => (
                        job.transferMode === 'export' ? 0 : job.stats[name]
                    ))),
                    options: this.options(Object.values(CHANGES), this.formatNumber),
                },
            };
        },
    },

    methods: {
        series(name: string, value: (job: Job) => number) {
            return { name: this.t(`grid.${name}`), data: this.runs.map((job) => ({ x: job.id, y: value(job) })) };
        },

        options(colors: string[], formatter: (value: number) => string) {
            const times = new Map(this.runs.map((job) => [job.id, Shopware.Utils.format.date(job.createdAt, SHORT_TIME)]));

            return {
                colors,
                chart: { stacked: true, animations: { enabled: false } },
                plotOptions: { bar: { columnWidth: `${Math.min(70, 12 * this.runs.length)}%` } },
                dataLabels: { enabled: false },
                legend: { showForSingleSeries: true },
                stroke: { width: 0 },
                tooltip: { shared: true, intersect: false },
                xaxis: {
                    type: 'category',
                    // Or sw-chart repeats them for each series.
                    categories: [...times.keys()],
                    tickAmount: Math.min(3, this.runs.length),
                    labels: { rotate: 0, formatter: (id: string) => times.get(id) ?? '' },
                    tooltip: { enabled: false },
                },
                yaxis: { min: 0, forceNiceScale: true, labels: { formatter } },
            };
        },
    },
});
