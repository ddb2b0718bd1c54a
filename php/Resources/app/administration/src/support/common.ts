import type { RunRequest } from '../api/changes';
import { ApiError } from '../api/http';
import { profiles } from '../api/routes';
import type { Job } from '../api/types';
import { formatDuration, formatNumber, formatSize, formatTime } from './format';
import { isActive } from './job';
import { forMerchant } from './wording';

/** Notifications render links and other HTML, and a message may quote a file. */
function asText(message: string): string {
    const element = document.createElement('span');
    element.textContent = message;

    return element.innerHTML;
}

/** The mixin of every page and card: snippets, formats, privileges and feedback. */
export default Shopware.Component.wrapComponentConfig({
    mixins: [Shopware.Mixin.getByName('notification')],

    computed: {
        canEdit: () => Shopware.Service('acl').can('fujin_shuttle.editor'),
        canRun: () => Shopware.Service('acl').can('fujin_shuttle.runner'),
    },

    methods: {
        formatDuration,
        formatNumber,
        formatSize,
        formatTime,
        isActive,

        t(key: string, values: Record<string, string | number> = {}): string {
            return this.$t(`fujin-shuttle.${key}`, values);
        },

        /** For what other plugins and later versions may add, such as data types and error codes. */
        tOr(key: string, fallback: string): string {
            const snippet = this.t(key);

            return snippet === `fujin-shuttle.${key}` ? fallback : snippet;
        },

        typeLabel(dataType: string): string {
            return this.tOr(`dataType.${dataType}`, dataType);
        },

        starter({ startedBy }: Job): string {
            return startedBy ? this.t(`startedBy.${startedBy.kind}`, { name: startedBy.name ?? '' }) : '–';
        },

        gridColumns(...properties: string[]) {
            return properties.map((property) => ({ property, label: `fujin-shuttle.grid.${property}`, sortable: false }));
        },

        reword(message: string | null): string {
            return forMerchant(message ?? '', (option) => (
                option === 'type' ? this.t('grid.dataType') : this.tOr(`option.${option}.label`, '')
            ));
        },

        explain(error: unknown): string {
            if (error instanceof ApiError) {
                return this.tOr(`error.${error.status === 403 ? 'FORBIDDEN' : error.code}`, this.reword(error.message));
            }

            return error instanceof Error ? error.message : String(error);
        },

        confirm(key: string): void {
            this.createNotificationSuccess({ message: this.t(key) });
        },

        /** Reports a failure to the user, and returns whether there was none. */
        async attempt(action: () => Promise<unknown>): Promise<boolean> {
            try {
                await action();

                return true;
            } catch (error) {
                this.createNotificationError({ message: asText(this.explain(error)) });

                return false;
            }
        },

        /** Opens the page of the new run, or of the one that is in its way. */
        async runProfile(profileId: string, request: RunRequest): Promise<void> {
            const origin = this.$route.name;
            const id = await profiles.run(profileId, request).catch((error: unknown) => {
                if (!(error instanceof ApiError) || !error.parameters.jobId) {
                    throw error;
                }
                this.createNotificationInfo({ message: asText(this.explain(error)) });

                return error.parameters.jobId;
            });
            // An inline run answers only at its end, when the user may be elsewhere.
            if (this.$router.currentRoute.value.name === origin) {
                await this.$router.push({ name: 'fujin.shuttle.job', params: { id } });
            }
        },
    },
});
