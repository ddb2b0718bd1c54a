import type { PropType } from 'vue';
import type { Mapping } from '../../api/mapping';
import { profiles } from '../../api/routes';
import type { Column, Preview, ProfileDraft } from '../../api/types';
import common from '../../support/common';
import { compact } from '../../support/rules';
import template from './template.html.twig';
import './style.css';

const TYPING_PAUSE_MS = 400;

/** The mapping editor. It tries each change on the file's first rows, without saving it. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        profileId: { type: String, required: true },
        draft: { type: Object as PropType<ProfileDraft>, required: true },
        savedPreview: { type: Object as PropType<Preview>, required: true },
        knownColumns: { type: Array as PropType<string[]>, required: true },
        disabled: Boolean,
    },

    emits: ['update:draft'],

    data() {
        return { preview: this.savedPreview, failure: '', timer: 0, changes: 0, isStale: false };
    },

    computed: {
        mapping(): Mapping {
            return (this.draft.options.mapping as Mapping | undefined) ?? {};
        },

        /** What the preview depends on. */
        setup(): string {
            return JSON.stringify([this.draft.dataType, this.draft.options, this.draft.columns]);
        },
    },

    watch: {
        savedPreview(preview: Preview) {
            this.cancel();
            Object.assign(this, { preview, failure: '', isStale: false });
        },

        setup() {
            this.cancel();
            this.isStale = true;
            this.timer = window.setTimeout(() => void this.refresh(), TYPING_PAUSE_MS);
        },
    },

    beforeUnmount() {
        this.cancel();
    },

    methods: {
        cancel() {
            window.clearTimeout(this.timer);
            this.changes += 1;
        },

        async refresh() {
            const { changes } = this;
            const outcome = await profiles.previewDraft(this.profileId, this.draft).then(
                (preview) => ({ preview, failure: '' }),
                (error: unknown) => ({ failure: this.explain(error) }),
            );
            if (changes === this.changes) {
                Object.assign(this, outcome, { isStale: false });
            }
        },

        change(change: Mapping, columns?: Column[]) {
            const options = { ...this.draft.options, mapping: compact({ ...this.mapping, ...change }) };
            this.$emit('update:draft', { ...this.draft, options, columns: columns ?? this.draft.columns });
        },
    },
});
