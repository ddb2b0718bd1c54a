import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Admin } from '../admin';

const MARKUP = '<b id=markup>bold</b>';

async function drop(admin: Admin, name: string): Promise<void> {
    const dataTransfer = await admin.page.evaluateHandle(({ bytes, fileName }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], fileName));

        return transfer;
    }, { bytes: [...readFileSync(admin.path(name))], fileName: name });
    await admin.page.dispatchEvent('.fujin-drop-zone', 'drop', { dataTransfer });
}

async function seeMarkupAsText(admin: Admin, within: string): Promise<void> {
    await admin.see(MARKUP, within);
    assert.equal(await admin.page.locator('#markup').count(), 0);
}

async function readLog(admin: Admin): Promise<void> {
    await admin.choose('.fujin-log-level', 'Error (30)');
    await admin.page.locator('.fujin-log').getByText('Warning', { exact: true }).first().waitFor({ state: 'detached' });
    assert.equal(await admin.row('is not a whole number').count(), 25);
    await admin.page.locator('.fujin-log .sw-pagination__list-button').filter({ hasText: '2' }).click();
    await admin.see('"many30"', '.fujin-log');
    assert.equal(await admin.row('is not a whole number').count(), 5);
    await admin.page.fill('input[name=fujin-log-search]', 'markup');
    await seeMarkupAsText(admin, '.fujin-log');
    assert.equal(await admin.row('is not a whole number').count(), 1);
}

export async function importInline(admin: Admin): Promise<void> {
    await admin.addProfile('Supplier');
    await admin.screenshot('new-profile');
    await drop(admin, 'feed.csv');
    await admin.see('The file is not in UTF-8.');
    await admin.screenshot('refused');
    await admin.press('Read as windows-1252');
    await admin.see('Rows in the file: 32.');
    await admin.press('Show as in the file');
    await seeMarkupAsText(admin, '.fujin-preview thead');
    await seeMarkupAsText(admin, '.fujin-preview tbody');
    await seeMarkupAsText(admin, '.fujin-preview-errors');

    const column = (header: string) => admin.page.locator('.fujin-columns tbody tr').filter({ hasText: header });
    await column(MARKUP).getByText('Unknown, ignored').waitFor();
    await admin.choose(column('Title'), 'name', 'nam');
    await admin.choose(column('Titel'), 'name.de-DE', 'name.de-DE');
    await admin.choose(column(MARKUP), 'name');
    await column(MARKUP).getByText('Used twice').waitFor();
    // A select draws the entries that are not chosen in another way than the chosen one.
    await admin.choose(column(MARKUP), MARKUP, MARKUP);
    await admin.choose(column(MARKUP), 'Do not import');
    await admin.see('Used: 6 of 7 columns.');
    await column('Titel').getByText('Recognised').waitFor();
    await admin.screenshot('columns');

    await admin.press('Preview');
    await admin.see('It writes nothing.');
    await admin.seeCounts({ created: '2', errors: '30' });
    await admin.screenshot('dry-run');
    await admin.press('Import now');
    await admin.page.getByText('It writes nothing.').waitFor({ state: 'detached' });
    await admin.seeStatus('Finished, some rows failed');
    await admin.seeCounts({ created: '2', updated: '0', errors: '30' });
    await admin.see(admin.setting.user, '.fujin-fact--startedBy');
    await admin.see('is not a whole number');
    await admin.screenshot('finished');
    assert.match(await admin.download('errors.csv', () => admin.press('Download error file')), /\.csv$/);
    await readLog(admin);

    await admin.press('Run history');
    await admin.page.locator('.fujin-chart--duration .apexcharts-bar-area').waitFor();
    await admin.page.locator('.fujin-chart--changes .apexcharts-bar-area[val="30"]').waitFor();
    assert.equal(await admin.page.locator('.fujin-chart--changes .apexcharts-xaxis-label').count(), 1);
    await admin.row('2 created, 30 failed').waitFor();
    await admin.row('2 to create, 30 failed').waitFor();
    await admin.screenshot('history');
    await admin.choose('.fujin-history-status', 'Stopped');
    await admin.see('No runs found.');
}

async function uploadLargeFile(admin: Admin): Promise<void> {
    await admin.pickFile('Upload file', 'feed.csv');
    await admin.see('A run goes through the queue');
}

export async function importThroughWorker(admin: Admin): Promise<void> {
    await admin.addProfile('Catalogue');
    let chunks = 0;
    await admin.page.route('**/upload-chunk', async (route) => {
        chunks += 1;
        if (chunks !== 2) {
            return route.continue();
        }
        await admin.see(/Uploading feed\.csv: [1-9]/);
        await admin.screenshot('upload');

        return route.abort('connectionreset');
    });
    await uploadLargeFile(admin);
    assert(chunks > 3);

    await admin.press('Run');
    await admin.seeStatus('Waiting');
    await admin.see('A run is waiting for a worker');
    await admin.screenshot('waiting');
    admin.startWorker();
    await admin.seeStatus('Running');
    await admin.see(/^[1-9][\d,]* of 50,000 rows/);
    await admin.screenshot('running');
    await admin.page.locator('.fujin-fact--remaining').waitFor({ state: 'detached', timeout: 0 });
    await admin.seeStatus('Finished');
    await admin.seeCounts({ created: '50,000', errors: '0' });
    assert.equal(await admin.page.getByText('A run is waiting for a worker').count(), 0);
}

export async function importThroughAdminWorker(admin: Admin): Promise<void> {
    await admin.addProfile('Catalogue');
    await uploadLargeFile(admin);
    await admin.press('Run');
    await admin.seeStatus('Finished');
}

export async function stop(admin: Admin): Promise<void> {
    admin.startWorker();
    await admin.addProfile('Catalogue');
    await uploadLargeFile(admin);
    // Small transactions make the run last.
    await admin.press('Show more options');
    await admin.page.fill('.fujin-option--batchSize input', '10');
    await admin.page.fill('.fujin-option--concurrency input', '1');
    await admin.page.keyboard.press('Tab');
    await admin.screenshot('options');
    await admin.press('Save and run');

    await admin.see('Importing', '.fujin-progress');
    await admin.see(/[1-9].* rows\/s/, '.fujin-fact--rate');
    await admin.see(/\d/, '.fujin-fact--remaining');
    await admin.screenshot('importing');
    await admin.press('Stop');
    await admin.seeStatus('Stopped');
    await admin.see('What it has written stays');
    await admin.screenshot('stopped');
    console.log(`created ${(await admin.page.innerText('.fujin-count--created dd')).replace(/,/g, '')}`);
}

export async function resume(admin: Admin): Promise<void> {
    await admin.addProfile('Catalogue');
    await uploadLargeFile(admin);
    await admin.press('Show more options');
    await admin.page.fill('.fujin-option--batchSize input', '5');
    await admin.page.fill('.fujin-option--concurrency input', '1');
    await admin.page.keyboard.press('Tab');
    await admin.press('Save and run');
    admin.startWorker();
    await admin.see(/^[1-9][\d,]* of 6,000 rows/);
    await admin.press('Stop');
    await admin.seeStatus('Stopped');
    await admin.see('Resume imports the rest');
    await admin.screenshot('resumable');
    const page = admin.page.url();

    await admin.press('Resume');
    await admin.page.getByText('Resume imports the rest').waitFor({ state: 'detached' });
    await admin.page.locator('.fujin-fact--remaining').waitFor({ state: 'detached', timeout: 0 });
    await admin.seeStatus('Finished');
    await admin.seeCounts({ created: '6,000', noChange: '0' });
    await admin.see(`resumed by ${admin.setting.user}`, '.fujin-log');
    assert.equal(admin.page.url(), page);
}

export async function exportProducts(admin: Admin): Promise<void> {
    const { mark } = admin.setting;
    admin.startWorker();
    await admin.addProfile('Price list');
    await admin.choose('.fujin-profile-mode', 'Export');
    await admin.choose('.fujin-option--manufacturer', `Acme ${mark}`, mark);
    await admin.choose('.fujin-option--columns', 'stock', 'stock');
    await admin.page.keyboard.press('Escape');
    await admin.press('Rename a column');
    await admin.page.fill('input[name=fujin-header-0]', 'SKU');
    await admin.page.keyboard.press('Tab');
    await admin.screenshot('export-profile');
    await admin.press('Save and run');
    await admin.seeStatus('Finished');
    await admin.screenshot('exported');
    await admin.download('run.csv', () => admin.press('Download export'));

    await admin.openModule();
    await admin.download('list.csv', () => admin.pressInMenu(mark, 'Download shop data'));
    await admin.screenshot('list');

    await admin.addProfile('Workbook');
    await admin.choose('.fujin-profile-mode', 'Export');
    await admin.choose('.fujin-option--exportFormat', 'Excel (XLSX)');
    await admin.choose('.fujin-option--manufacturer', `Acme ${mark}`, mark);
    await admin.press('Save and run');
    await admin.seeStatus('Finished');
    assert.match(await admin.download('run.xlsx', () => admin.press('Download export')), /\.xlsx$/);
    await admin.addProfile('Workbook back');
    await admin.pickFile('Upload file', 'run.xlsx');
    await admin.see('A run starts at once');
    await admin.row(`Acme ${mark}`).first().waitFor();
    await admin.screenshot('workbook');
}
