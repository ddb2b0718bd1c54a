/** One action on one column of one kind of entity. */
export interface ChangeGroup {
    action: string;
    entity: string;
    column: string;
    count: number;
    examples: { row: number; key: string; old: string; new: string }[];
}

/** `count` is more than `percent` of `of`. */
export interface Breach {
    limit: string;
    count: number;
    of: number;
    percent: number;
    message: string;
}

export interface RunRequest {
    dryRun: boolean;
    /** Up to which count each limit may be exceeded. */
    confirmed?: Record<string, number>;
}
