/** Repeats a task while it returns true. A pause starts when the task has ended, so requests never pile up. */
export class Poller {
    private timer?: number;

    private round = 0;

    private closed = false;

    constructor(private readonly pauseMs: number) {}

    /** Replaces the task that was running. `isCurrent` tells a task whether its answer is still wanted. */
    async start(task: (isCurrent: () => boolean) => Promise<boolean>): Promise<void> {
        if (this.closed) {
            return;
        }
        clearTimeout(this.timer);
        const round = ++this.round;
        const isCurrent = () => round === this.round && !this.closed;
        if (await task(isCurrent) && isCurrent()) {
            this.timer = window.setTimeout(() => void this.start(task), this.pauseMs);
        }
    }

    close(): void {
        this.closed = true;
        clearTimeout(this.timer);
    }
}
