import type { PropType } from 'vue';
import { usesMeteor } from '../../support/version';
import template from './template.html.twig';

const METEOR_VARIANTS = { info: 'info', warning: 'attention', error: 'critical', success: 'positive' };

export default Shopware.Component.wrapComponentConfig({
    template,

    props: {
        variant: { type: String as PropType<keyof typeof METEOR_VARIANTS>, required: true },
        title: { type: String, default: '' },
    },

    computed: {
        look() {
            return usesMeteor()
                ? { is: 'mt-banner', variant: METEOR_VARIANTS[this.variant] }
                : { is: 'sw-alert', variant: this.variant };
        },
    },
});
