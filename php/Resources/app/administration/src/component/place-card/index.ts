import type { PropType } from 'vue';
import { type Place, places } from '../../api/places';
import type { Options, ProfileDraft } from '../../api/types';
import type { Choice } from '../../support/choices';
import common from '../../support/common';
import { keysOf, type Kind, kindOfUrl, KINDS, OPTION, placeOf, RANGES } from '../../support/place';
import type { WithSavedProfile } from '../file-card';
import './style.css';
import template from './template.html.twig';

const EXAMPLES: Partial<Record<string, string>> = {
    password: 'FUJIN_SECRET_ERP',
    privateKey: 'FUJIN_SECRET_ERP_KEY',
    token: 'FUJIN_SECRET_ERP_TOKEN',
    accessKey: 'FUJIN_SECRET_S3_ID',
    secretKey: 'FUJIN_SECRET_S3_KEY',
};

const S3_WORDS: Partial<Record<string, string>> = { user: 'accessKey', password: 'secretKey' };

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        draft: { type: Object as PropType<ProfileDraft>, required: true },
        profileId: { type: String, default: undefined },
        withSavedProfile: { type: Function as PropType<WithSavedProfile>, required: true },
        disabled: Boolean,
    },

    emits: ['update:options'],

    /** It outlasts a URL that is typed anew, and so does the login. */
    data: (): { chosenKind: Kind } => ({ chosenKind: 'local' }),

    computed: {
        role(): 'source' | 'target' {
            return OPTION[this.draft.transferMode];
        },

        place(): Place | null {
            return placeOf(this.draft);
        },

        url(): string {
            return String(this.place?.url ?? '');
        },

        kind(): Kind {
            return kindOfUrl(this.url) ?? this.chosenKind;
        },

        kinds(): Choice[] {
            const kinds = Object.keys(KINDS).map((value) => ({ value, label: this.t(`place.kind.${value}`) }));

            return [{ value: 'none', label: this.t(`place.${this.role}.none`) }, ...kinds];
        },

        example(): string {
            const pattern = this.kind === 'https' ? 'products.csv' : 'products-*.csv';

            return KINDS[this.kind][0] + (this.role === 'source' ? pattern : 'products-{date}.csv');
        },

        fields() {
            return keysOf(this.kind, this.draft.transferMode).map((key) => {
                const word = (this.kind === 's3' ? S3_WORDS[key] : undefined) ?? key;
                const text = (part: string) => (
                    this.tOr(`place.${this.role}.${word}.${part}`, this.tOr(`place.field.${word}.${part}`, ''))
                );
                const example = EXAMPLES[word];
                const placeholder = example ? this.t('place.example', { example }) : text('blank');
                const helpText = [example && this.t('place.secretHelp'), text('help')].filter(Boolean).join(' ');

                return {
                    key,
                    range: RANGES[key],
                    props: { name: `fujin-place-${key}`, label: text('label'), helpText: helpText || undefined, placeholder },
                };
            });
        },
    },

    watch: {
        kind: {
            immediate: true,
            handler(kind: Kind) {
                this.chosenKind = kind;
            },
        },

        /** The other mode's would still be checked, where nobody can see it. */
        role(_: string, former: string) {
            this.$emit('update:options', this.optionsWithout(former));
        },
    },

    methods: {
        choose(kind: Kind | 'none') {
            if (kind === 'none') {
                this.$emit('update:options', this.optionsWithout(this.role));

                return;
            }
            this.chosenKind = kind;
            this.set('url', kind === 'local' ? '' : `${kind}://`);
        },

        /** Keeps only what is filled in, and applies to the kind. */
        set(key: string, value: string | number | null | undefined) {
            const { url = '', ...others } = { ...this.place, [key]: typeof value === 'string' ? value.trim() : value };
            const keys = keysOf(kindOfUrl(String(url)) ?? this.chosenKind, this.draft.transferMode);
            const kept = Object.entries(others).filter(([name, given]) => keys.includes(name) && (given ?? '') !== '');
            this.$emit('update:options', { ...this.draft.options, [this.role]: { url, ...Object.fromEntries(kept) } });
        },

        optionsWithout(name: string): Options {
            return Object.fromEntries(Object.entries(this.draft.options).filter(([key]) => key !== name));
        },

        sample() {
            return this.withSavedProfile('', places.sample);
        },
    },
});
