import { usesMeteor } from '../../support/version';
import template from './template.html.twig';

export default Shopware.Component.wrapComponentConfig({
    template,

    props: {
        primary: Boolean,
        critical: Boolean,
        small: Boolean,
    },

    emits: ['click'],

    computed: {
        look() {
            if (usesMeteor()) {
                const variant = this.critical ? 'critical' : this.primary ? 'primary' : 'secondary';

                return { is: 'mt-button', props: { variant, size: this.small ? 'small' : 'default' } };
            }
            const variant = this.critical ? 'danger' : this.primary ? 'primary' : '';

            return { is: 'sw-button', props: { variant, size: this.small ? 'small' : '' } };
        },
    },
});
