import type { PropType } from 'vue';
import type { Column } from '../../api/types';
import { type Choice, searchOrTyped, toChoices } from '../../support/choices';
import common from '../../support/common';
import template from './template.html.twig';

/** The columns that an export writes under another header. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        columns: { type: Array as PropType<Column[]>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update:columns'],

    computed: {
        unused(): string[] {
            return this.knownColumns.filter((name) => !this.columns.some(({ alias }) => alias === name));
        },
    },

    methods: {
        searchOrTyped,

        choices(column: Column): Choice[] {
            return toChoices([column.alias, ...this.unused]);
        },

        add() {
            this.$emit('update:columns', [...this.columns, { alias: this.unused[0], field: this.unused[0] }]);
        },

        change(index: number, change: Partial<Column>) {
            this.$emit('update:columns', this.columns.map((column, at) => (at === index ? { ...column, ...change } : column)));
        },

        remove(index: number) {
            this.$emit('update:columns', this.columns.filter((_, at) => at !== index));
        },
    },
});
