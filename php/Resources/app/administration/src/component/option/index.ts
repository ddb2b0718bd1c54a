import type { PropType } from 'vue';
import type { OptionValue } from '../../api/types';
import { type Choice, searchOrTyped, toChoices } from '../../support/choices';
import common from '../../support/common';
import type { OptionField } from '../../support/options';
import template from './template.html.twig';

interface Language {
    name: string;
    translationCode: { code: string } | null;
}

interface NamedEntity {
    translated: { name: string; breadcrumb?: string[] };
}

/** A snippet's key cannot hold these. */
const SNIPPET_KEYS: Partial<Record<string, string>> = { '.': 'point', ',': 'comma', ';': 'semicolon', '|': 'bar' };

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        field: { type: Object as PropType<OptionField>, required: true },
        value: { type: [String, Number, Boolean, Array] as PropType<OptionValue | null>, default: null },
        defaultValue: { type: [String, Number, Boolean] as PropType<OptionValue | null>, default: null },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update:value'],

    data: () => ({ languages: [] as Choice[] }),

    computed: {
        control(): string {
            const { kind } = this.field;
            // A profile from a JSON file may name an entity in place of its id.
            const isName = kind === 'entity' && !!this.value && !/^[0-9a-f]{32}$/.test(String(this.value));

            return isName ? 'text' : kind;
        },

        list(): string[] {
            return Array.isArray(this.value) ? this.value : String(this.value ?? '').split(',').filter(Boolean);
        },

        choices(): Choice<string | boolean>[] {
            switch (this.field.kind) {
                case 'flag':
                    return [true, false].map((value) => ({ value, label: this.t(`options.${String(value)}`) }));
                case 'choice':
                    return this.field.choices.map((value) => ({ value, label: this.text(SNIPPET_KEYS[value] ?? value) }));
                case 'key':
                    return [
                        ...this.field.choices.map((value) => ({ value, label: this.text(value) })),
                        ...toChoices([...this.knownColumns, String(this.value)].filter((name) => name.startsWith('custom.'))),
                    ];
                case 'locales':
                    return [{ value: 'all', label: this.text('all') }, ...this.languages];
                default:
                    return toChoices([...this.knownColumns, ...this.list]);
            }
        },

        shared() {
            const standard = this.choices.find(({ value }) => value === this.defaultValue)?.label ?? this.defaultValue;

            return {
                name: `fujin-option-${this.field.name}`,
                label: this.text('label'),
                helpText: this.text('help') || undefined,
                placeholder: standard === null ? this.text('blank') : this.t('options.default', { value: String(standard) }),
                disabled: this.disabled,
            };
        },
    },

    async created() {
        if (this.field.kind === 'locales') {
            await this.attempt(() => this.loadLanguages());
        }
    },

    methods: {
        searchOrTyped,

        text(key: string): string {
            return this.tOr(`option.${this.field.name}.${key}`, '');
        },

        entityLabel(entity: NamedEntity | null): string {
            return entity?.translated.breadcrumb?.join(' > ') ?? entity?.translated.name ?? '';
        },

        async loadLanguages() {
            const criteria = new Shopware.Data.Criteria(1, 100).addAssociation('translationCode');
            const languages = await Shopware.Service('repositoryFactory').create('language').search<Language>(criteria);
            this.languages = [...languages].flatMap(({ name, translationCode }) => (
                translationCode ? [{ value: translationCode.code, label: `${name} (${translationCode.code})` }] : []
            ));
        },
    },
});
