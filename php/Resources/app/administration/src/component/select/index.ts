import type { PropType } from 'vue';
import type { Choice } from '../../support/choices';
import template from './template.html.twig';

/** A select that shows its labels as text: 6.6 highlights a search term by way of innerHTML. */
export default Shopware.Component.wrapComponentConfig({
    template,

    props: {
        value: { type: [String, Boolean], default: null },
        options: { type: Array as PropType<Choice<string | boolean>[]>, required: true },
        clearable: Boolean,
    },

    emits: ['update:value'],

    methods: {
        choose(value: string | boolean | null) {
            if (value !== this.value && (value !== null || this.clearable)) {
                this.$emit('update:value', value);
            }
        },
    },
});
