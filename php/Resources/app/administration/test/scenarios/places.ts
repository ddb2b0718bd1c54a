import { readFileSync } from 'node:fs';
import type { Admin } from '../admin';

/** Fills in the SFTP server that the PHP test has started, and trusts it. */
async function connect(admin: Admin, path: string, settings: Record<string, string>): Promise<void> {
    const { url, fingerprint } = JSON.parse(readFileSync(admin.path('server.json'), 'utf8')) as Record<string, string>;
    await admin.choose('.fujin-place-kind', 'SFTP');
    for (const [key, value] of Object.entries({ url: `${url}/${path}`, user: 'shop', password: 'typed in', ...settings })) {
        await admin.page.fill(`input[name=fujin-place-${key}]`, value);
    }
    await admin.press('Test connection');
    await admin.see('never the secret itself', '.fujin-place');
    await admin.page.fill('input[name=fujin-place-password]', 'FUJIN_SECRET_TEST');
    await admin.press('Test connection');
    await admin.see(fingerprint, '.fujin-place');
    await admin.screenshot('stranger');
    await admin.press('Trust this server');
    await admin.see('The connection works.');
}

export async function fetchAndDeliver(admin: Admin): Promise<void> {
    await admin.addProfile('Supplier');
    await connect(admin, 'products-*.csv', { waitSeconds: '0', marker: '.ok', archive: 'done' });
    await admin.see('The next run takes products-1.csv.');
    await admin.press('Load a sample');
    await admin.see('All columns are recognised');
    await admin.press('Test connection');
    await admin.row('products-2.csv').getByText('Waits for its marker').waitFor();
    await admin.page.setViewportSize({ width: 1440, height: 1400 });
    await admin.page.locator('.fujin-place').evaluate((card) => card.scrollIntoView({ block: 'center' }));
    await admin.screenshot('source');
    admin.startWorker();
    await admin.press('Run');
    await admin.seeStatus('Finished');
    await admin.seeCounts({ created: '1' });
    await admin.see('moved products-1.csv to', '.fujin-log');

    await admin.addProfile('Stock list');
    await admin.choose('.fujin-profile-mode', 'Export');
    await admin.choose('.fujin-profile-type', 'Stock');
    await connect(admin, 'out/stock.csv', {});
    await admin.screenshot('target');
    await admin.press('Save and run');
    await admin.seeStatus('Finished');
    await admin.see('delivered to sftp://', '.fujin-log');

    await admin.openModule();
    await admin.row(`Supplier ${admin.setting.mark}`).getByText('Failed').waitFor();
    await admin.screenshot('places-list');
    await admin.row(`Supplier ${admin.setting.mark}`).getByText('Failed').click();
    await admin.see('products-2.csv, which may be half uploaded');
}

export async function findNoNewFile(admin: Admin): Promise<void> {
    const { mark } = admin.setting;
    const reopen = async () => {
        await admin.openModule();
        await admin.row(mark).getByRole('link', { name: `Folder ${mark}` }).click();
        await admin.page.waitForSelector('.fujin-place-test');
    };
    await admin.addProfile('Folder');
    await admin.choose('.fujin-place-kind', 'Folder on this server');
    await admin.page.fill('input[name=fujin-place-url]', `${mark}.csv`);
    await admin.page.fill('input[name=fujin-place-stableSeconds]', '0');
    await admin.page.keyboard.press('Tab');
    await admin.press('Save and run');
    await admin.seeStatus('Finished');
    await reopen();
    await admin.press('Run');
    await admin.seeStatus('No new file');
    await admin.screenshot('no-new-file');
    await reopen();
    await admin.press('Test connection');
    await admin.see('All files have been imported.');
    await admin.press('Import again');
    await admin.see(`The next run takes ${mark}.csv.`);
}
