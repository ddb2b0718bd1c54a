import { profiles } from '../../api/routes';
import type { Profile } from '../../api/types';
import { placeOf } from '../../support/place';
import polling from '../../support/polling';
import template from './template.html.twig';

function parseDefinition(text: string): { id?: unknown } | null {
    try {
        const definition: unknown = JSON.parse(text);

        return typeof definition === 'object' ? definition : null;
    } catch {
        return null;
    }
}

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [polling(3000)],

    data: () => ({
        profiles: null as Profile[] | null,
        busyId: '',
        toDelete: null as Profile | null,
        toReplace: null as { name: string; definition: object } | null,
    }),

    metaInfo() {
        return { title: this.$createTitle() };
    },

    created() {
        void this.load();
    },

    methods: {
        placeOf,

        load(): Promise<void> {
            return this.poll(profiles.list, (list) => {
                this.profiles = list;

                return list.some(({ lastJob }) => this.isActive(lastJob));
            });
        },

        isRunnable(profile: Profile): boolean {
            const hasFile = profile.file !== null || placeOf(profile) !== null;

            return this.canRun && !this.isActive(profile.lastJob) && (profile.transferMode === 'export' || hasFile);
        },

        async occupy(profile: Profile, action: () => Promise<void>) {
            this.busyId = profile.id;
            await this.attempt(action);
            this.busyId = '';
        },

        run(profile: Profile, dryRun: boolean) {
            return this.occupy(profile, () => this.runProfile(profile.id, { dryRun }));
        },

        downloadExport(profile: Profile) {
            return this.occupy(profile, () => profiles.downloadExport(profile.id));
        },

        downloadDefinition(profile: Profile) {
            return this.attempt(() => profiles.downloadDefinition(profile.id));
        },

        async remove(profile: Profile) {
            this.toDelete = null;
            await this.attempt(() => profiles.delete(profile.id));
            await this.load();
        },

        async onPickDefinition(event: Event) {
            const input = event.target as HTMLInputElement;
            const file = input.files?.[0];
            if (!file) {
                return;
            }
            const definition = parseDefinition(await file.text());
            input.value = '';
            const existing = this.profiles?.find(({ id }) => id === definition?.id);
            if (definition === null) {
                this.createNotificationError({ message: this.t('list.notJson') });
            } else if (existing) {
                this.toReplace = { name: existing.name, definition };
            } else {
                await this.importDefinition(definition);
            }
        },

        async importDefinition(definition: object) {
            this.toReplace = null;
            if (await this.attempt(() => profiles.importDefinition(definition))) {
                this.confirm('list.imported');
                await this.load();
            }
        },
    },
});
