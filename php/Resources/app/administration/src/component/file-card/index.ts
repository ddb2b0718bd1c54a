import type { PropType } from 'vue';
import { profiles } from '../../api/routes';
import type { Profile } from '../../api/types';
import { upload } from '../../api/upload';
import common from '../../support/common';
import template from './template.html.twig';

interface Transfer {
    name: string;
    size: number;
    sent: number;
    abort: () => void;
}

interface Refusal {
    name: string;
    reason: string;
    isAboutEncoding: boolean;
    retry: () => Promise<void>;
}

/** Saves the form, lets `attach` give the saved profile a file, and shows the outcome. */
export type WithSavedProfile = (fileName: string, attach: (profileId: string) => Promise<unknown>) => Promise<void>;

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        profile: { type: Object as PropType<Profile | null>, default: null },
        withSavedProfile: { type: Function as PropType<WithSavedProfile>, required: true },
        disabled: Boolean,
    },

    emits: ['encoding'],

    data: () => ({
        transfer: null as Transfer | null,
        refusal: null as Refusal | null,
        toConfirm: null as File | null,
        isDraggedOver: false,
        showsServerFiles: false,
    }),

    computed: {
        serverPath(): string {
            const path = this.profile?.filePath ?? '';

            return path.startsWith('uploads/') ? '' : path;
        },
    },

    beforeUnmount() {
        this.transfer?.abort();
    },

    methods: {
        onDrop(event: DragEvent) {
            this.isDraggedOver = false;
            if (!this.disabled) {
                this.offer(event.dataTransfer?.files[0]);
            }
        },

        onPick(event: Event) {
            const input = event.target as HTMLInputElement;
            this.offer(input.files?.[0]);
            // Or choosing the same file again, once it is corrected, would fire no event.
            input.value = '';
        },

        /** An upload ends the link to a server's file, and a nightly run would import the same upload for ever. */
        offer(file: File | undefined) {
            if (file && this.serverPath) {
                this.toConfirm = file;
            } else if (file) {
                void this.send(file);
            }
        },

        async send(file: File): Promise<void> {
            this.toConfirm = null;
            const control = new AbortController();
            this.transfer = { name: file.name, size: file.size, sent: 0, abort: () => control.abort() };
            const { transfer } = this;
            await this.attach(file.name, () => this.send(file), (id) => upload(id, file, control.signal, (sent) => {
                transfer.sent = sent;
            }).catch((error: unknown) => {
                if (!control.signal.aborted) {
                    throw error;
                }
            }));
            this.transfer = null;
        },

        async useServerFile(path: string): Promise<void> {
            this.showsServerFiles = false;
            await this.attach(path.replace(/.*\//, ''), () => this.useServerFile(path), (id) => profiles.useServerFile(id, path));
        },

        /** A notification would be gone before the user has mended the file. */
        attach(name: string, retry: () => Promise<void>, action: (profileId: string) => Promise<unknown>): Promise<void> {
            this.refusal = null;

            return this.withSavedProfile(name, (id) => action(id).catch((error: unknown) => {
                const isAboutEncoding = String(error).includes('--encoding=');
                this.refusal = { name, reason: this.explain(error), isAboutEncoding, retry };
            }));
        },

        async retryAsWindows({ retry }: Refusal) {
            this.$emit('encoding', 'windows-1252');
            await retry();
        },
    },
});
