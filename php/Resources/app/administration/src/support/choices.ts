export interface Choice<Value = string> {
    value: Value;
    label: string;
}

export function toChoices(values: string[]): Choice[] {
    return [...new Set(values)].map((value) => ({ value, label: value }));
}

/** A select's search that also offers what was typed, since no list holds every `property.…` or `name.de-DE`. */
export function searchOrTyped({ options, searchTerm }: { options: Choice[]; searchTerm: string }): Choice[] {
    const typed = searchTerm.trim();
    const found = options.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));

    return typed === '' || found.some(({ value }) => value === typed) ? found : [...found, ...toChoices([typed])];
}
