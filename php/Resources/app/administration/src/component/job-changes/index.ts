import type { PropType } from 'vue';
import type { ChangeGroup } from '../../api/changes';
import { jobs } from '../../api/routes';
import type { Job } from '../../api/types';
import common from '../../support/common';
import './style.css';
import template from './template.html.twig';

const sectionOf = ({ action }: ChangeGroup) => (['create', 'update'].includes(action) ? action : 'outliers');

/** What a preview has found. */
export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        job: { type: Object as PropType<Job>, required: true },
    },

    data: () => ({ isDownloading: false }),

    computed: {
        sections(): { name: string; groups: ChangeGroup[] }[] {
            return ['outliers', 'create', 'update']
                .map((name) => ({ name, groups: (this.job.changes ?? []).filter((group) => sectionOf(group) === name) }))
                .filter(({ groups }) => groups.length);
        },
    },

    methods: {
        label({ action, entity, column }: ChangeGroup): string {
            const noun = this.tOr(`changes.entity.${entity}`, this.typeLabel(entity));
            switch (action) {
                case 'create':
                    return noun;
                case 'update':
                    return `${noun}: ${column || this.t('changes.other')}`;
                default:
                    return `${this.tOr(`changes.action.${action}`, action)}${column ? ` (${column})` : ''}`;
            }
        },

        async download() {
            this.isDownloading = true;
            await this.attempt(() => jobs.downloadChangesFile(this.job.id));
            this.isDownloading = false;
        },
    },
});
