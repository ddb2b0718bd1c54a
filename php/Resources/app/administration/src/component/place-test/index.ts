import type { PropType } from 'vue';
import { type ConnectionTest, places } from '../../api/places';
import type { ProfileDraft } from '../../api/types';
import common from '../../support/common';
import { placeOf } from '../../support/place';
import './style.css';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        draft: { type: Object as PropType<ProfileDraft>, required: true },
        profileId: { type: String, default: undefined },
        disabled: Boolean,
    },

    emits: ['trust'],

    data: () => ({ latest: null as { of: string; test: ConnectionTest } | null, isTesting: false }),

    computed: {
        settings(): string {
            return JSON.stringify(Object.entries(placeOf(this.draft) ?? {}).sort());
        },

        /** It says nothing about settings that have changed since. */
        result(): ConnectionTest | null {
            return this.latest?.of === this.settings ? this.latest.test : null;
        },

        verdict(): string {
            const next = this.result?.files.find(({ state }) => state !== 'taken');
            if (this.draft.transferMode === 'export') {
                return '';
            }

            return next
                ? this.t(`place.next.${next.state}`, { name: next.name })
                : this.t(this.result?.total ? 'place.next.taken' : 'place.next.none');
        },

        rows() {
            return this.result?.files.map((file) => ({ id: file.name, ...file })) ?? [];
        },
    },

    methods: {
        async test() {
            const of = this.settings;
            this.latest = null;
            this.isTesting = true;
            const test = await places.test(this.profileId, this.draft).catch((error: unknown) => (
                { error: this.explain(error), fingerprint: null, files: [], total: 0 }
            ));
            this.latest = { of, test };
            this.isTesting = false;
        },

        async trust(fingerprint: string) {
            this.$emit('trust', fingerprint);
            await this.$nextTick();
            await this.test();
        },

        async forget(name: string) {
            await this.attempt(() => places.forget(this.profileId ?? '', name));
            await this.test();
        },
    },
});
