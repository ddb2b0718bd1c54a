import type { PropType } from 'vue';
import type { Preview } from '../../api/types';
import common from '../../support/common';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        preview: { type: Object as PropType<Preview>, required: true },
    },

    computed: {
        summary(): string {
            const { count, countIsExact, mode } = this.preview;
            const size = countIsExact
                ? this.t('preview.exact', { count: this.formatNumber(count) })
                : this.t('preview.more', { count: this.formatNumber(count - 1) });

            return `${size} ${this.t(`preview.${mode}`)}`;
        },

        /** Headers go through a slot, since the grid would look a label up as a snippet. */
        columns() {
            return this.preview.columns.map((column, index) => (
                { ...column, index, property: `cell${index}`, label: 'fujin-shuttle.grid.header', sortable: false }
            ));
        },

        rows() {
            return this.preview.rows.map((cells, id) => ({ id, cells }));
        },
    },
});
