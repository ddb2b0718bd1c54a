import type { PropType } from 'vue';
import type { Column, Preview } from '../../api/types';
import { searchOrTyped, toChoices } from '../../support/choices';
import common from '../../support/common';
import template from './template.html.twig';

type State = 'known' | 'ignored' | 'twice' | 'unsaved';

const VARIANTS: Record<State, string> = { known: 'success', ignored: 'warning', twice: 'danger', unsaved: 'neutral' };

function columnOf(columns: Column[], header: string): Column | undefined {
    return columns.find(({ field }) => field.trim().toLowerCase() === header.trim().toLowerCase());
}

function aliasOf(columns: Column[], header: string): string {
    return columnOf(columns, header)?.alias || header;
}

/** Compares names, since `name` and `name.de-DE` are one field. */
function stateOf(field: string | null, alias: string, aliases: string[]): State {
    if (field === null) {
        return 'ignored';
    }

    return aliases.filter((other) => other === alias).length > 1 ? 'twice' : 'known';
}

/** The file's headers, and the column that each is read as. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        columns: { type: Array as PropType<Column[]>, required: true },
        savedColumns: { type: Array as PropType<Column[]>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        preview: { type: Object as PropType<Preview>, required: true },
        disabled: Boolean,
    },

    emits: ['update:columns'],

    data: () => ({ showsAll: false }),

    computed: {
        rows() {
            const saved = this.preview.columns.map(({ header }) => aliasOf(this.savedColumns, header));

            return this.preview.columns.map(({ header, field }, id) => {
                const alias = aliasOf(this.columns, header);
                const state = alias === saved[id] ? stateOf(field, alias, saved) : 'unsaved';

                return {
                    id,
                    header,
                    alias,
                    state,
                    variant: VARIANTS[state],
                    needsNoLook: state === 'known' && alias === header,
                    sample: this.preview.rows.map((cells) => cells[id]).find(Boolean) ?? '',
                    choices: toChoices([alias, header, ...this.knownColumns]),
                };
            });
        },

        shownRows() {
            return this.rows.filter(({ needsNoLook }) => this.showsAll || !needsNoLook);
        },

        summary(): string {
            const known = this.preview.columns.filter(({ field }) => field !== null).length;
            const total = this.preview.columns.length;

            return this.t(known === total ? 'columns.allKnown' : 'columns.someKnown', { known, total });
        },
    },

    methods: {
        searchOrTyped,

        assign(header: string, alias: string) {
            // The row must not vanish when it gets its own name back.
            this.showsAll ||= alias === header;
            // The file may have changed on the server since its columns were stored.
            const stored = columnOf(this.columns, header);
            this.$emit('update:columns', stored
                ? this.columns.map((column) => (column === stored ? { ...column, alias } : column))
                : [...this.columns, { field: header, alias }]);
        },
    },
});
