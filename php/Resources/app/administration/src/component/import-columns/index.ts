import type { PropType } from 'vue';
import type { Mapping, PreviewColumn } from '../../api/mapping';
import type { Column, Preview } from '../../api/types';
import { searchOrTyped, toChoices } from '../../support/choices';
import common from '../../support/common';
import template from './template.html.twig';

type State = 'known' | 'ruled' | 'unknown' | 'ignored' | 'twice';

const VARIANTS: Record<State, string> = {
    known: 'success',
    ruled: 'info',
    unknown: 'warning',
    ignored: 'neutral',
    twice: 'danger',
};

/** The choice "do not import". No column's name begins with a space. */
const NOTHING = ' nothing';

function isSame(a: string, b: string): boolean {
    return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/** The file's headers, and the column that each is read as. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        columns: { type: Array as PropType<Column[]>, required: true },
        mapping: { type: Object as PropType<Mapping>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        preview: { type: Object as PropType<Preview>, required: true },
        disabled: Boolean,
    },

    emits: ['assign'],

    data: () => ({ showsAll: false, touched: [] as string[] }),

    computed: {
        ignored(): string[] {
            return this.mapping.ignore ?? [];
        },

        /** A run would refuse them as typos. */
        vanished(): string[] {
            const isMissing = (name: string) => !this.preview.columns.some(({ header }) => isSame(header, name));

            return this.preview.mappingError ? this.ignored.filter(isMissing) : [];
        },

        rows() {
            const targets = this.preview.columns.map((column) => this.targetOf(column));

            return this.preview.columns.map((column, id) => {
                const { header, feeds, suggestion } = column;
                const target = targets[id];
                const state = this.stateOf(column, target, targets);
                const names = [target ?? '', suggestion ?? '', ...this.knownColumns].filter((it) => it && it !== NOTHING);

                return {
                    id,
                    header,
                    target,
                    state,
                    variant: VARIANTS[state],
                    feeds: feeds.join(', '),
                    suggestion: target === null && state === 'unknown' ? suggestion : null,
                    needsNoLook: state === 'known' && target === header && !this.touched.includes(header),
                    sample: this.preview.rows.map((cells) => cells[id]).find(Boolean) ?? '',
                    choices: [{ value: NOTHING, label: this.t('columns.nothing') }, ...toChoices(names)],
                };
            }).filter(({ header }) => header !== '' && header !== '_error');
        },

        shownRows() {
            return this.rows.filter(({ needsNoLook }) => this.showsAll || !needsNoLook);
        },

        suggestions(): [string, string][] {
            return this.rows.flatMap(({ header, suggestion }) => (suggestion ? [[header, suggestion]] : []));
        },

        summary(): string {
            const known = this.rows.filter(({ state }) => state === 'known' || state === 'ruled').length;
            const total = this.rows.length;

            return this.t(known === total ? 'columns.allKnown' : 'columns.someKnown', { known, total });
        },
    },

    methods: {
        searchOrTyped,

        targetOf({ header, field }: PreviewColumn): string | null {
            if (this.ignored.some((name) => isSame(name, header))) {
                return NOTHING;
            }
            const alias = this.columns.find((column) => isSame(column.field, header) && column.alias !== column.field)?.alias;

            return alias || (field === null ? null : header);
        },

        /** Compares names, since `name` and `name.de-DE` are one field. */
        stateOf({ field, feeds }: PreviewColumn, target: string | null, targets: (string | null)[]): State {
            if (target === NOTHING || field === null) {
                return feeds.length ? 'ruled' : target === NOTHING ? 'ignored' : 'unknown';
            }

            return targets.filter((other) => other === target).length > 1 ? 'twice' : 'known';
        },

        assign(assignments: [header: string, target: string][]) {
            let [columns, ignore] = [this.columns, this.ignored];
            for (const [header, target] of assignments) {
                // The row must not vanish under the pointer.
                this.touched.push(header);
                ignore = [...ignore.filter((name) => !isSame(name, header)), ...(target === NOTHING ? [header] : [])];
                const column = { field: header, alias: target === NOTHING ? header : target };
                // The file may have changed on the server since its columns were stored.
                const position = columns.findIndex(({ field }) => isSame(field, header));
                columns = position < 0 ? [...columns, column] : columns.map((it, at) => (at === position ? column : it));
            }
            this.$emit('assign', { ignore }, columns);
        },

        forgetVanished() {
            this.$emit('assign', { ignore: this.ignored.filter((name) => !this.vanished.includes(name)) });
        },
    },
});
