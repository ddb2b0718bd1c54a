import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';

/** What the PHP test hands to a scenario. */
export interface Setting {
    url: string;
    user: string;
    password: string;
    /** Part of every name that the test makes. */
    mark: string;
    /** Holds the files to upload, and takes the downloads. */
    folder: string;
    /** Whether the browser works through the queue, whatever the shop's configuration says. */
    adminWorker: boolean;
}

/** The admin, as a merchant handles it. */
export class Admin {
    /** The shop's notifications, from the next page load on. They would cover the buttons. */
    wantsNotifications = false;

    constructor(
        readonly page: Page,
        readonly setting: Setting,
    ) {}

    async logIn(): Promise<void> {
        await this.page.goto(`${this.setting.url}/admin#/login`);
        await this.page.fill('input[name=sw-field--username]', this.setting.user);
        await this.page.fill('input[name=sw-field--password]', this.setting.password);
        await this.page.keyboard.press('Enter');
        await this.page.waitForSelector('.sw-dashboard-index');
    }

    async openModule(): Promise<void> {
        const entry = this.page.locator('.sw-admin-menu a[href="#/fujin/shuttle/index"]').filter({ visible: true });
        if (await entry.count() === 0) {
            await this.page.locator('.sw-admin-menu__item--sw-catalogue > .sw-admin-menu__navigation-link').click();
        }
        await entry.first().click();
        await this.page.waitForSelector('.fujin-profile-list');
    }

    async addProfile(name: string): Promise<void> {
        await this.openModule();
        await this.press('Add profile');
        await this.page.fill('input[name=fujin-profile-name]', `${name} ${this.setting.mark}`);
    }

    button(name: string): Locator {
        return this.page.getByRole('button', { name, exact: true });
    }

    press(name: string): Promise<void> {
        return this.button(name).click();
    }

    row(text: string): Locator {
        return this.page.locator('.sw-data-grid__body .sw-data-grid__row').filter({ hasText: text });
    }

    async pressInMenu(row: string, item: string): Promise<void> {
        await this.row(row).locator('.sw-context-button__button').click();
        await this.page.locator('.sw-context-menu-item').filter({ hasText: item }).click();
    }

    /** Picks an entry of the select inside `scope`, after typing `typed`. */
    async choose(scope: Locator | string, label: string, typed = ''): Promise<void> {
        await (typeof scope === 'string' ? this.page.locator(scope) : scope).locator('.sw-select__selection').click();
        await this.page.waitForSelector('.sw-select-result');
        await this.page.keyboard.type(typed);
        // Shopware's multi-select searches 100 ms after the last key, and throws if its list has closed by then.
        await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 300)));
        await this.page.locator('.sw-select-result').getByText(label, { exact: true }).click();
    }

    async see(text: RegExp | string, within = 'body'): Promise<void> {
        await this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
    }

    async seeStatus(status: string): Promise<void> {
        await this.page.locator('.fujin-progress .fujin-status').getByText(status, { exact: true }).waitFor();
    }

    async seeCounts(counts: Record<string, string>): Promise<void> {
        for (const [name, count] of Object.entries(counts)) {
            assert.equal(await this.page.innerText(`.fujin-count--${name} dd`), count, name);
        }
    }

    path(file: string): string {
        return join(this.setting.folder, file);
    }

    async pickFile(button: string, file: string): Promise<void> {
        const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
        await chooser.setFiles(this.path(file));
    }

    /** Returns the name that the browser was given for the file. */
    async download(file: string, start: () => Promise<void>): Promise<string> {
        const [download] = await Promise.all([this.page.waitForEvent('download'), start()]);
        await download.saveAs(this.path(file));

        return download.suggestedFilename();
    }

    /** The PHP test reads this line. */
    startWorker(): void {
        console.log('start a worker');
    }

    async screenshot(name: string): Promise<void> {
        if (process.env.TEST_SCREENSHOTS) {
            await this.page.screenshot({ path: join(process.env.TEST_SCREENSHOTS, `${name}.png`), animations: 'disabled' });
        }
    }
}
