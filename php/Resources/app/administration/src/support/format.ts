const locale = () => Shopware.Application.getContainer('factory').locale.getLastKnownLocale();

function measure(value: number, unit: string, maximumFractionDigits = 0): string {
    return value.toLocaleString(locale(), { style: 'unit', unit, maximumFractionDigits });
}

export function formatNumber(value: number): string {
    return Math.round(value).toLocaleString(locale());
}

export function formatDuration(seconds: number | null): string {
    if (seconds === null) {
        return '–';
    }
    const whole = Math.round(seconds);
    const minutes = Math.floor(whole / 60);
    if (minutes === 0) {
        return measure(seconds, 'second', seconds < 1 ? 2 : seconds < 10 ? 1 : 0);
    }

    return minutes < 60
        ? `${measure(minutes, 'minute')} ${measure(whole % 60, 'second')}`
        : `${measure(Math.floor(minutes / 60), 'hour')} ${measure(minutes % 60, 'minute')}`;
}

export function formatTime(time: string): string {
    return Shopware.Utils.format.date(time, { month: 'short' });
}

export function formatSize(bytes: number): string {
    return bytes < 1e6 ? measure(Math.ceil(bytes / 1e3), 'kilobyte') : measure(bytes / 1e6, 'megabyte', 1);
}
