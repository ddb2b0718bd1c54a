import type { PropType } from 'vue';
import type { StoredRows } from '../../api/mapping';
import type { Preview } from '../../api/types';
import common from '../../support/common';
import { describeCell } from '../../support/rules';
import template from './template.html.twig';

interface Shown {
    text: string;
    look?: 'fujin-muted' | 'is--ignored' | 'is--failed';
}

interface Table {
    head: Shown[];
    body: Shown[][];
}

function fileTable({ columns, rows }: Preview): Table {
    const isUsed = columns.map(({ field, feeds }) => field !== null || feeds.length > 0);

    return {
        head: columns.map(({ header }, at) => ({ text: header, look: isUsed[at] ? undefined : 'is--ignored' })),
        body: rows.map((row) => row.map((text, at) => ({ text, look: isUsed[at] ? undefined : 'fujin-muted' }))),
    };
}

/** The first rows, as they would be stored or as the file has them. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        preview: { type: Object as PropType<Preview>, required: true },
        failure: { type: String, default: '' },
    },

    data: () => ({ prefersFile: false }),

    computed: {
        summary(): string {
            const { count, countIsExact, mode } = this.preview;
            const size = countIsExact
                ? this.t('preview.exact', { count: this.formatNumber(count) })
                : this.t('preview.more', { count: this.formatNumber(count - 1) });

            return `${size} ${this.t(`preview.${mode}`)}`;
        },

        /** Null while there is nothing to store. */
        stored() {
            return !this.failure && this.preview.stored?.columns.length ? this.preview.stored : null;
        },

        table(): Table {
            return this.prefersFile || !this.stored ? fileTable(this.preview) : this.storedTable(this.stored);
        },

        /** Headers go through a slot, since the grid would look a label up as a snippet. */
        columns() {
            return this.table.head.map((shown, index) => (
                { ...shown, index, property: `cell${index}`, label: 'fujin-shuttle.grid.header', sortable: false }
            ));
        },

        rows() {
            return this.table.body.map((cells, id) => ({ id, cells }));
        },

        errors(): string[] {
            const failed = this.stored?.rows.filter(({ error }) => error) ?? [];

            return failed.map(({ row, error }) => `${this.t('preview.row')} ${row}, ${this.reword(error)}`);
        },
    },

    methods: {
        storedTable({ columns, rows }: StoredRows): Table {
            const body = rows.map(({ row, skipped, error, cells }): Shown[] => [
                { text: skipped ? this.t('preview.skipped', { row }) : String(row), look: error ? 'is--failed' : 'fujin-muted' },
                ...cells.map((cell): Shown => ({
                    text: describeCell(cell, this.t),
                    look: skipped ? 'is--ignored' : cell.error ? 'is--failed' : undefined,
                })),
            ]);

            return { head: [this.t('preview.row'), ...columns].map((text) => ({ text })), body };
        },
    },
});
