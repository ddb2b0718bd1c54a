import type { Schedule } from '../api/unattended';

export const RHYTHMS = ['never', 'hourly', 'daily', 'cron', 'once'] as const;

export type Rhythm = typeof RHYTHMS[number];

const HOURLY = '0 * * * *';

const twoDigits = (value: number | string) => String(value).padStart(2, '0');

export const QUARTER_HOURS = Array.from({ length: 96 }, (_, n) => `${twoDigits(Math.floor(n / 4))}:${twoDigits((n % 4) * 15)}`);

/** The time of day of an expression that means nothing but that. */
export function dailyTime(cron = ''): string | null {
    const match = /^(\d\d?) (\d\d?) \* \* \*$/.exec(cron);

    return match && `${twoDigits(match[2])}:${twoDigits(match[1])}`;
}

export function dailyCron(time: string): string {
    return `${time.split(':').map(Number).reverse().join(' ')} * * *`;
}

export function rhythmOf(schedule: Schedule | undefined): Rhythm {
    if (schedule?.cron) {
        return schedule.cron === HOURLY ? 'hourly' : dailyTime(schedule.cron) ? 'daily' : 'cron';
    }

    return schedule?.at ? 'once' : 'never';
}

/** A valid schedule of this rhythm, which keeps what it can of the former one. */
export function withRhythm(rhythm: Rhythm, former: Schedule | undefined): Schedule | undefined {
    const nightly = dailyCron('02:00');
    const tomorrow = new Date(Date.now() + 86_400_000).toLocaleDateString('sv-SE');
    const when = {
        never: undefined,
        hourly: { cron: HOURLY },
        daily: { cron: dailyTime(former?.cron) ? former?.cron : nightly },
        cron: { cron: former?.cron ?? nightly },
        once: { at: `${tomorrow} 06:00` },
    }[rhythm];
    const timeZone = former?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;

    return when && { ...when, timeZone, paused: former?.paused };
}
