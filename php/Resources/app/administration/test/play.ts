// Plays one scenario in Chromium for tests/Shop/AdminTest.php, which sends the setting on standard input.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { Admin, type Setting } from './admin';
import * as access from './scenarios/access';
import * as cleanup from './scenarios/cleanup';
import * as mapping from './scenarios/mapping';
import * as places from './scenarios/places';
import * as profiles from './scenarios/profiles';
import * as runs from './scenarios/runs';
import * as safety from './scenarios/safety';
import * as unattended from './scenarios/unattended';
import * as undo from './scenarios/undo';

/** Only keeps a broken page from hanging the suite. */
const PATIENCE_MS = 120_000;

const scenarios: Partial<Record<string, (admin: Admin) => Promise<void>>> = {
    ...access,
    ...cleanup,
    ...mapping,
    ...places,
    ...profiles,
    ...runs,
    ...safety,
    ...unattended,
    ...undo,
};
const name = process.argv[2];
const scenario = scenarios[name];
assert(scenario, `There is no scenario ${name}`);
const setting = JSON.parse(readFileSync(0, 'utf8')) as Setting;

const executablePath = (process.env.PATH ?? '').split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((program) => join(folder, program)))
    .find(existsSync);
assert(executablePath, 'Chromium is not on the PATH');

const browser = await chromium.launch({
    executablePath,
    // The admin would ask Shopware's servers for pictures and news.
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const page = await browser.newPage({ viewport: { width: 1440, height: 1000 }, locale: 'en-GB' });
page.setDefaultTimeout(PATIENCE_MS);
const admin = new Admin(page, setting);
await page.route('**/api/_info/config', async (route) => {
    const response = await route.fetch();
    const config = await response.json() as { adminWorker?: object };
    const adminWorker = {
        ...config.adminWorker,
        enableAdminWorker: setting.adminWorker,
        enableNotificationWorker: admin.wantsNotifications,
    };
    await route.fulfill({ response, json: { ...config, adminWorker } });
});

const faults: string[] = [];
try {
    await admin.logIn();
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    // Vue catches what a component throws, and logs it.
    page.on('console', (message) => {
        if (message.type() === 'error' && /^\w*Error\b/.test(message.text())) {
            faults.push(message.text());
        }
    });
    await scenario(admin);
    // 6.7's pop-up translates a title, which no notification from the server has. The bell shows it all the same.
    assert.deepEqual(faults.filter((fault) => !(admin.wantsNotifications && fault.startsWith('SyntaxError: 17\n'))), []);
} catch (error) {
    console.error(faults.join('\n'));
    await admin.screenshot(`${name}-failed`);
    throw error;
} finally {
    await browser.close();
}
