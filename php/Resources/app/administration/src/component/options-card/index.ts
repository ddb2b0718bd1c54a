import type { PropType } from 'vue';
import { shop } from '../../api/routes';
import type { Options, OptionValue, ProfileDraft } from '../../api/types';
import common from '../../support/common';
import { type OptionField, optionFields, withOption } from '../../support/options';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        draft: { type: Object as PropType<ProfileDraft>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update:options'],

    data() {
        const { transferMode, dataType, options } = this.draft;
        const defaults: Options = {};

        return {
            defaults,
            showsAll: optionFields(transferMode, dataType).some(({ name, advanced }) => advanced && name in options),
        };
    },

    computed: {
        fields(): OptionField[] {
            return optionFields(this.draft.transferMode, this.draft.dataType)
                .filter(({ advanced, needs }) => (this.showsAll || !advanced) && (needs?.(this.draft.options) ?? true));
        },
    },

    async created() {
        await this.attempt(async () => {
            const [status, root] = await Promise.all([shop.status(), shop.storefrontRoot()]);
            this.defaults = { ...status.defaults, syncRowThreshold: status.syncRowThreshold, parentCategory: root.name };
        });
    },

    methods: {
        set(name: string, value: OptionValue | null | undefined) {
            this.$emit('update:options', withOption(this.draft.options, name, value));
        },
    },
});
