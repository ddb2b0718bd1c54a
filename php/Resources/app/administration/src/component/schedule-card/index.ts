import type { PropType } from 'vue';
import type { Options, Profile } from '../../api/types';
import type { Schedule } from '../../api/unattended';
import { type Choice, toChoices } from '../../support/choices';
import common from '../../support/common';
import { type OptionField, withOption } from '../../support/options';
import { dailyCron, dailyTime, QUARTER_HOURS, type Rhythm, rhythmOf, RHYTHMS, withRhythm } from '../../support/schedule';
import template from './template.html.twig';

const OVERDUE: OptionField = { name: 'overdueMinutes', kind: 'number', min: 1, max: 1_000_000 };

const COMMANDS = ['bin/console scheduled-task:run', 'bin/console messenger:consume async low_priority'];

export default Shopware.Component.wrapComponentConfig({
    template,

    mixins: [common],

    props: {
        options: { type: Object as PropType<Options>, required: true },
        profile: { type: Object as PropType<Profile | null>, default: null },
        disabled: Boolean,
    },

    emits: ['update:options'],

    data() {
        // Chosen once, or the field for an expression would vanish while "0 2 * * *" is typed into it.
        return { rhythm: rhythmOf(this.options.schedule as Schedule | undefined), overdue: OVERDUE, commands: COMMANDS };
    },

    computed: {
        schedule(): Schedule | undefined {
            return this.rhythm === 'never' ? undefined : this.options.schedule as Schedule | undefined;
        },

        isLocked(): boolean {
            return this.disabled || !this.canRun;
        },

        time(): string | null {
            return dailyTime(this.schedule?.cron);
        },

        rhythmChoices(): Choice[] {
            return RHYTHMS.map((value) => ({ value, label: this.t(`schedule.rhythm.${value}`) }));
        },

        timeChoices(): Choice[] {
            return toChoices([...QUARTER_HOURS, this.time ?? '00:00'].sort());
        },

        zoneChoices(): Choice[] {
            return toChoices(['UTC', ...Intl.supportedValuesOf('timeZone'), this.schedule?.timeZone ?? 'UTC']);
        },

        stateChoices(): Choice<boolean>[] {
            return [false, true].map((value) => ({ value, label: this.t(value ? 'schedule.paused' : 'schedule.active') }));
        },
    },

    methods: {
        dailyCron,

        set(name: string, value: Options[string]) {
            this.$emit('update:options', withOption(this.options, name, value));
        },

        choose(rhythm: Rhythm) {
            this.set('schedule', withRhythm(rhythm, this.schedule));
            this.rhythm = rhythm;
        },

        change(change: Partial<Schedule>) {
            this.set('schedule', this.schedule && { ...this.schedule, ...change });
        },
    },
});
