import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import type { Admin } from '../admin';

async function addRule(admin: Admin, column: string, kind?: string): Promise<Locator> {
    await admin.press('Add rule');
    const rule = admin.page.locator('.fujin-rule').last();
    await admin.choose(rule.locator('.fujin-rule__column'), column, column);
    if (kind) {
        await admin.choose(rule.locator('.fujin-rule__kind'), kind);
    }

    return rule;
}

async function show(admin: Admin, selector: string, name: string): Promise<void> {
    await admin.page.waitForSelector('.fujin-mapping[aria-busy=false]');
    await admin.page.locator(selector).first().evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await admin.screenshot(name);
}

export async function mapSupplierFile(admin: Admin): Promise<void> {
    const { page } = admin;
    const column = (header: string) => page.locator(`.fujin-columns tbody tr:has([title="${header}"])`);
    await admin.addProfile('Wholesaler');
    await admin.pickFile('Upload file', 'feed.csv');
    await column('Art.-Nr.').getByRole('button', { name: 'Read as product_number' }).waitFor();
    await admin.see('Choose which column to read as product_number');
    await show(admin, '.fujin-columns', 'mapping-suggestions');
    await admin.choose(column('EK'), 'Do not import');
    await admin.press('Apply suggestions (4)');
    await column('Bestand').getByText('Recognised').waitFor();

    const price = await addRule(admin, 'price');
    await admin.see('This rule is unfinished');
    await page.fill('.fujin-rule__expression input', '(EKK * 1.19)|round(2)');
    await admin.see('the file has no column "EKK" (nearest: "EK")', '.fujin-rule');
    await show(admin, '.fujin-rule', 'mapping-typo');
    await page.fill('.fujin-rule__expression input', '1.19 *');
    await admin.choose(price.locator('.fujin-rule__insert'), 'EK');
    await admin.see('1219.155', '.fujin-preview');
    await page.fill('.fujin-rule__expression input', '(EK * 1.19)|round(2)');
    await admin.see('Gives: 1219.16 · 9.58 · Error', '.fujin-rule');
    await admin.see('Row 4, price (from EK): "auf Anfrage" is not a number');

    await (await addRule(admin, 'tax_rate', 'Fixed value')).locator('.fujin-rule__value input').fill('19');
    const title = await addRule(admin, 'meta_title', 'Columns of the file');
    await admin.choose(title.locator('.fujin-rule__header').first(), 'Bezeichnung');
    await admin.choose(title.locator('.fujin-rule__header').last(), 'Status');
    await title.locator('.fujin-rule__join input').fill(', ');
    const active = await addRule(admin, 'active', 'Columns of the file');
    await admin.choose(active.locator('.fujin-rule__header').first(), 'Status');
    await active.getByRole('button', { name: 'Replace a value' }).click();
    await active.locator('.fujin-values__line input').first().fill('lieferbar');
    await active.locator('.fujin-values__line input').last().fill('yes');
    await admin.choose(active.locator('.fujin-values__unlisted'), 'Count as blank');
    await active.locator('.fujin-rule__default input').fill('no');
    await page.fill('input[name=fujin-filter]', 'Status != \'intern\'');
    await admin.see('5, filtered out', '.fujin-preview');
    await admin.press('Show example expressions');
    await show(admin, '.fujin-rule >> nth=1', 'mapping-rules');
    await show(admin, '.fujin-preview', 'mapping-preview');

    await admin.press('Save');
    await admin.see('The profile has been saved.');
    await page.reload();
    await admin.see('5, filtered out', '.fujin-preview');
    assert.equal(await page.locator('.fujin-rule').count(), 4);
    await column('EK').getByText('Used in a rule').waitFor();
    await show(admin, '.fujin-columns', 'mapping-columns');
    await admin.press('Run');
    await admin.seeStatus('Finished, some rows failed');
    await admin.seeCounts({ created: '2', skipped: '1', errors: '1' });
}
