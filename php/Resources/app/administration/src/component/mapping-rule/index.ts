import type { PropType } from 'vue';
import { type Choice, searchOrTyped, toChoices } from '../../support/choices';
import common from '../../support/common';
import { RULE_KINDS, type RuleForm, variableOf } from '../../support/rules';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        form: { type: Object as PropType<RuleForm>, required: true },
        problem: { type: String, default: null },
        mistake: { type: String, default: '' },
        results: { type: Array as PropType<string[]>, required: true },
        headers: { type: Array as PropType<string[]>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update', 'remove'],

    computed: {
        kindChoices(): Choice[] {
            return RULE_KINDS.map((value) => ({ value, label: this.t(`rules.kind.${value}`) }));
        },

        columnChoices(): Choice[] {
            return toChoices([this.form.column, ...this.knownColumns].filter(Boolean));
        },

        /** A header that the file has lost stays visible. */
        headerChoices(): Choice[] {
            return toChoices([...this.headers, ...this.form.headers, this.form.treeId, this.form.treeParent].filter(Boolean));
        },
    },

    methods: {
        searchOrTyped,

        change(change: Partial<RuleForm>) {
            this.$emit('update', { ...this.form, ...change });
        },

        /** Null removes it. */
        setHeader(position: number, header: string | null) {
            const headers = [...this.form.headers];
            headers[position] = header ?? '';
            this.change({ headers: headers.filter(Boolean) });
        },

        insert(header: string) {
            this.change({ expression: `${this.form.expression.trimEnd()} ${variableOf(header)}`.trimStart() });
        },
    },
});
