import type { PropType } from 'vue';
import type { Mapping, Rule } from '../../api/mapping';
import type { Preview } from '../../api/types';
import common from '../../support/common';
import { describeCell, formOf, type RuleForm, ruleOf } from '../../support/rules';
import template from './template.html.twig';

const EXAMPLES = {
    margin: '(cost * 1.4)|round(2)',
    text: 'brand|upper ~ \' \' ~ title',
    replace: 'code|replace(\'-\', \'\')',
    split: 'colors|split(\',\')|join(\'|\')',
    condition: '\'Sale\' if discount > 0 else \'Regular\'',
    date: 'launch|parse_date(\'%m/%d/%Y\')',
    header: 'row[\'Weight (g)\'] / 1000',
};

/** The columns that are computed, and the row filter. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        mapping: { type: Object as PropType<Mapping>, required: true },
        preview: { type: Object as PropType<Preview>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update'],

    // The forms outlive a save, since the mapping does not hold the unfinished ones.
    data() {
        const forms = Object.entries(this.mapping.columns ?? {}).map(([column, rule]) => formOf(column, rule));

        return { forms, examples: EXAMPLES, showsHelp: false };
    },

    computed: {
        headers(): string[] {
            return this.preview.columns.map(({ header }) => header).filter(Boolean);
        },
    },

    methods: {
        /** The engine puts the place of a mistake before its reason. */
        mistakeIn(place: string): string {
            return this.preview.mappingError?.split(`mapping is not valid: ${place}: `)[1] ?? '';
        },

        /** What the rule makes of the first rows. */
        results(form: RuleForm): string[] {
            const { columns = [], rows = [] } = this.preview.stored ?? {};
            const cells = rows.filter(({ skipped }) => !skipped).map((row) => row.cells[columns.indexOf(form.column)] ?? {});
            const texts = cells.map((cell) => describeCell(cell, this.t)).filter(Boolean);

            return [...new Set(texts)].slice(0, 3);
        },

        unusedColumns(form: RuleForm): string[] {
            return this.knownColumns.filter((name) => !this.forms.some((other) => other !== form && other.column === name));
        },

        /** Why the rule has no effect. */
        problem(form: RuleForm): 'unfinished' | 'twice' | null {
            const first = this.forms.find((other) => other.column === form.column && ruleOf(other));

            return ruleOf(form) ? (first === form ? null : 'twice') : 'unfinished';
        },

        add() {
            this.forms.push(formOf());
        },

        replace(form: RuleForm, ...others: RuleForm[]) {
            this.forms.splice(this.forms.indexOf(form), 1, ...others);
            const rules = this.forms.filter((it) => !this.problem(it)).map((it) => [it.column, ruleOf(it)] as [string, Rule]);
            this.$emit('update', { columns: Object.fromEntries(rules) });
        },
    },
});
