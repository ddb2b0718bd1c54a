import type { PropType } from 'vue';
import type { Options } from '../../api/types';
import { type PushKey, pushKeys } from '../../api/unattended';
import common from '../../support/common';
import { type OptionField, withOption } from '../../support/options';
import template from './template.html.twig';
import './style.css';

const LIMITS: OptionField[] = [
    { name: 'pushMaxSize', kind: 'number', min: 1, max: 4000, fallback: 100 },
    { name: 'pushesPerMinute', kind: 'number', min: 1, max: 600, fallback: 60 },
    { name: 'pushesWaiting', kind: 'number', min: 1, max: 1000, fallback: 100 },
];

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        options: { type: Object as PropType<Options>, required: true },
        /** Empty until the profile is saved as an import. */
        profileId: { type: String, default: '' },
        disabled: Boolean,
    },

    emits: ['update:options'],

    data: () => ({
        limits: LIMITS,
        keys: [] as PushKey[],
        name: '',
        created: null as { id: string; key: string } | null,
        toRevoke: null as PushKey | null,
        isBusy: false,
    }),

    computed: {
        canCreate(): boolean {
            return !this.disabled && !this.isBusy && Shopware.Service('acl').can('fujin_shuttle.pusher');
        },

        example(): string {
            const path = `${Shopware.Context.api.apiPath}/_action/fujin-shuttle/push/${this.profileId}`;

            return `curl -H "Authorization: Bearer $KEY" -X POST -T feed.csv ${new URL(path, window.location.href).href}`;
        },
    },

    watch: {
        profileId: {
            immediate: true,
            async handler() {
                Object.assign(this, { keys: [], created: null });
                if (this.profileId) {
                    await this.attempt(() => this.load());
                }
            },
        },
    },

    methods: {
        withOption,

        async load() {
            this.keys = await pushKeys.list(this.profileId);
        },

        async create() {
            this.isBusy = true;
            await this.attempt(async () => {
                this.created = await pushKeys.create(this.profileId, this.name.trim());
                this.name = '';
                await this.load();
            });
            this.isBusy = false;
        },

        async revoke({ id }: PushKey) {
            this.toRevoke = null;
            await this.attempt(async () => {
                await pushKeys.revoke(this.profileId, id);
                this.created = this.created?.id === id ? null : this.created;
                await this.load();
            });
        },
    },
});
