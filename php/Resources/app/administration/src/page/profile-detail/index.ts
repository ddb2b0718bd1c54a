import type { RouteLocationNormalized } from 'vue-router';
import { ApiError } from '../../api/http';
import { profiles, shop } from '../../api/routes';
import type { DataType, Preview, Profile, ProfileDraft, TransferMode } from '../../api/types';
import type { Choice } from '../../support/choices';
import common from '../../support/common';
import { optionFields } from '../../support/options';
import { placeOf } from '../../support/place';
import template from './template.html.twig';

type Task = 'load' | 'save' | 'attach' | 'run' | 'dryRun';

const BLANK: ProfileDraft = { name: '', dataType: 'product', transferMode: 'import', options: {}, columns: [] };

function draftOf({ name, dataType, transferMode, options, columns }: ProfileDraft): ProfileDraft {
    // Under its other name the option would apply, but not show in the form.
    const { parentCategoryId, ...shown } = options;

    return {
        name,
        dataType,
        transferMode,
        options: parentCategoryId && !shown.parentCategory ? { ...shown, parentCategory: parentCategoryId } : shown,
        columns: columns.map(({ field, alias }) => ({ field, alias })),
    };
}

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    beforeRouteLeave(to: RouteLocationNormalized) {
        if (this.isDiscarded || !(this.isDirty || this.task === 'attach')) {
            return true;
        }
        this.leavingTo = to.fullPath;

        return false;
    },

    data: () => ({
        profile: null as Profile | null,
        draft: draftOf(BLANK),
        preview: null as Preview | null,
        dataTypes: [] as DataType[],
        task: null as Task | null,
        loadFailure: '',
        previewFailure: '',
        lacksName: false,
        leavingTo: '',
        isDiscarded: false,
    }),

    metaInfo() {
        return { title: this.$createTitle(this.profile?.name) };
    },

    computed: {
        isDirty(): boolean {
            return JSON.stringify(this.draft) !== JSON.stringify(draftOf(this.profile ?? BLANK));
        },

        isLocked(): boolean {
            return !this.canEdit || this.task !== null;
        },

        isImport(): boolean {
            return this.draft.transferMode === 'import';
        },

        /** Saving another mode drops the file. */
        profileInThisMode(): Profile | null {
            return this.profile?.transferMode === this.draft.transferMode ? this.profile : null;
        },

        isRunnable(): boolean {
            const hasFile = !!this.profileInThisMode?.file || placeOf(this.draft) !== null;

            return this.canRun && this.task === null && (!this.isImport || hasFile);
        },

        typeChoices(): Choice[] {
            const names = new Set([...this.dataTypes.map(({ name }) => name), this.draft.dataType]);

            return [...names].map((value) => ({ value, label: this.typeLabel(value) }));
        },

        modeChoices(): Choice[] {
            return ['import', 'export'].map((value) => ({ value, label: this.t(`mode.${value}`) }));
        },

        knownColumns(): string[] {
            return this.dataTypes.find(({ name }) => name === this.draft.dataType)?.columns ?? [];
        },
    },

    watch: {
        '$route.params.id'(id: string | undefined) {
            if (this.$route.name === 'fujin.shuttle.profile' && (id ?? '') !== (this.profile?.id ?? '')) {
                void this.open();
            }
        },
    },

    created() {
        void this.open();
        void this.attempt(async () => {
            this.dataTypes = await shop.dataTypes().catch((error: unknown) => {
                // The hints say so already.
                if (error instanceof ApiError && error.code === 'EXTENSION_MISSING') {
                    return [];
                }
                throw error;
            });
        });
    },

    methods: {
        async open() {
            const id = this.$route.params.id as string | undefined;
            Object.assign(this, { profile: null, preview: null, draft: draftOf(BLANK), loadFailure: '', previewFailure: '' });
            if (id) {
                await this.perform('load', () => this.load(id).catch((error: unknown) => {
                    this.loadFailure = this.explain(error);
                }));
            }
        },

        async load(id: string) {
            const profile = await profiles.get(id);
            this.profile = profile;
            this.draft = draftOf(profile);
            this.previewFailure = '';
            try {
                this.preview = profile.transferMode === 'import' && profile.file ? await profiles.preview(id) : null;
            } catch (error) {
                this.preview = null;
                this.previewFailure = this.explain(error);
            }
        },

        async perform(task: Task, action: () => Promise<unknown>) {
            this.task = task;
            await this.attempt(action);
            this.task = null;
            if (this.profile && this.$route.name === 'fujin.shuttle.profile' && !this.$route.params.id) {
                await this.$router.replace({ name: 'fujin.shuttle.profile', params: { id: this.profile.id } });
            }
        },

        /** Saves what has changed, and returns the profile's id. */
        async store(): Promise<string> {
            if (this.profile && !this.isDirty) {
                return this.profile.id;
            }
            this.lacksName = !this.draft.name.trim();
            if (this.lacksName) {
                throw new Error(this.t('profile.nameRequired'));
            }
            const id = await profiles.save(this.profile?.id, this.draft);
            await this.load(id);

            return id;
        },

        save() {
            return this.perform('save', async () => {
                await this.store();
                this.confirm('profile.saved');
            });
        },

        run(dryRun: boolean) {
            return this.perform(dryRun ? 'dryRun' : 'run', async () => this.runProfile(await this.store(), { dryRun }));
        },

        withSavedProfile(fileName: string, attach: (profileId: string) => Promise<unknown>) {
            this.draft.name = this.draft.name.trim() || fileName.replace(/\.\w+$/, '');

            return this.perform('attach', async () => {
                const id = await this.store();
                await attach(id);
                await this.load(id);
            });
        },

        /** Drops the options that the form stops showing, since they would still apply or be refused. */
        switchTo(transferMode: TransferMode, dataType: string) {
            const { draft } = this;
            const names = (mode: TransferMode, type: string) => optionFields(mode, type).map(({ name }) => name);
            const [before, after] = [names(draft.transferMode, draft.dataType), names(transferMode, dataType)];
            const kept = Object.entries(draft.options).filter(([name]) => after.includes(name) || !before.includes(name));
            this.draft = { ...draft, transferMode, dataType, options: Object.fromEntries(kept) };
            if (transferMode === 'export') {
                this.draft.columns = draft.columns.filter(({ field, alias }) => field !== alias);
            }
        },

        downloadSample(kind: 'template' | 'example') {
            return this.attempt(() => shop.downloadSample(kind, this.draft.dataType));
        },

        async discard() {
            const target = this.leavingTo;
            this.leavingTo = '';
            this.isDiscarded = true;
            await this.$nextTick();
            await this.$router.push(target);
        },
    },
});
