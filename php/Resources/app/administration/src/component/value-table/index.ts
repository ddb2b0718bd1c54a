import type { PropType } from 'vue';
import type { Choice } from '../../support/choices';
import common from '../../support/common';
import type { RuleForm } from '../../support/rules';
import template from './template.html.twig';

/** A table from a file may have thousands of entries, and each line is three components. */
const SHOWN_LINES = 50;

/** The values that a rule replaces. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        form: { type: Object as PropType<RuleForm>, required: true },
        disabled: Boolean,
    },

    emits: ['update'],

    data: () => ({ shown: SHOWN_LINES }),

    computed: {
        /** The last ones, among which a new line appears. */
        lines() {
            return this.form.values.map(([cell, value], position) => ({ cell, value, position })).slice(-this.shown);
        },

        unlistedChoices(): Choice[] {
            return ['keep', 'blank', 'fail'].map((value) => ({ value, label: this.t(`rules.unlisted.${value}`) }));
        },
    },

    methods: {
        showMore() {
            this.shown += SHOWN_LINES;
        },

        /** The template cannot pass the line's other side, since a text field of 6.6 keeps its first listener. */
        edit(position: number, side: 0 | 1, text: string | null) {
            const values = this.form.values.map((line) => [...line]);
            values[position][side] = text ?? '';
            this.$emit('update', { values });
        },

        remove(position: number) {
            this.$emit('update', { values: this.form.values.filter((_, at) => at !== position) });
        },
    },
});
