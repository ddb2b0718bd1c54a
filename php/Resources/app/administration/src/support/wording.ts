/** Quoted text is the user's own, and stays. */
const QUOTE_OR_OPTION = /"[^"]*"|(?<![^ ])--([a-z][a-z-]+)(?:=([\w-]+))?/g;
const UPLOAD_FOLDER = /\S*\/uploads\/[0-9a-f]{32}\/[0-9a-f]{8}\//g;

/** The engine speaks to a console: it names options as `--decimal-mark`, and an upload by its path on the server. */
export function forMerchant(message: string, labelOf: (option: string) => string): string {
    return message.replace(UPLOAD_FOLDER, '').replace(QUOTE_OR_OPTION, (match, option?: string, value?: string) => {
        const label = option && labelOf(option.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()));

        return label ? `the option “${label}”${value ? ` (${value})` : ''}` : match;
    });
}
