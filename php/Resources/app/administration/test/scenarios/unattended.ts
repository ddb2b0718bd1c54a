import assert from 'node:assert/strict';
import type { Admin } from '../admin';

/** Sets up an existing profile, and prints its new key. */
export async function scheduleAndMakeKey(admin: Admin): Promise<void> {
    const { page } = admin;
    await admin.openModule();
    await admin.row(admin.setting.mark).getByRole('link').first().click();

    await admin.choose('.fujin-schedule__rhythm', 'Every day');
    await admin.choose('.fujin-schedule__zone', 'Asia/Tokyo', 'Tokyo');
    await admin.choose('.fujin-schedule__time', '03:15', '03:15');
    await admin.see(/03:15 GMT\+9/, '.fujin-next-runs');
    assert.equal(await page.locator('.fujin-next-runs li').count(), 5);
    await page.locator('.fujin-schedule').evaluate((card) => card.scrollIntoView());
    await admin.screenshot('schedule');

    await admin.choose('.fujin-schedule__rhythm', 'Once');
    await page.fill('input[name=fujin-schedule-at]', '2020-01-01 06:00');
    await admin.see('This time has passed');

    await admin.choose('.fujin-schedule__rhythm', 'By a cron expression');
    await page.fill('input[name=fujin-schedule-cron]', '30 2 30 2 *');
    await admin.see('This is no cron expression');
    await page.fill('input[name=fujin-schedule-cron]', '30 2 29 2 *');
    await admin.see(/29 Feb/, '.fujin-next-runs');
    await page.locator('.fujin-option--overdueMinutes input').fill('1500');
    await page.keyboard.press('Tab');
    await admin.press('Save');
    await admin.see('The profile has been saved');

    for (const name of ['Old system', 'ERP']) {
        await page.fill('input[name=fujin-key-name]', name);
        await admin.press('Create key');
        await admin.row(name).waitFor();
    }
    await admin.row('Old system').getByRole('button').click();
    await admin.press('Delete');
    await admin.row('Old system').waitFor({ state: 'detached' });
    console.log(`key ${await page.innerText('.fujin-push__key')}`);
    await page.locator('.fujin-push').evaluate((card) => card.scrollIntoView());
    await admin.screenshot('push');

    await admin.openModule();
    await admin.see(/28 Feb \d+, 17:30/, '.fujin-profile-list');
    await admin.screenshot('next-run');
    await admin.row(admin.setting.mark).getByRole('link').first().click();
    await admin.row('ERP').waitFor();
    assert.equal(await page.locator('.fujin-push__key').count(), 0);
}

/** The profile's name holds markup. */
export async function seeAlertAndFlow(admin: Admin): Promise<void> {
    const { page, setting } = admin;
    admin.wantsNotifications = true;
    await page.reload();
    await page.locator('.sw-notification-center__context-button').click();
    await admin.see(`"<b>Feed</b> ${setting.mark}" failed: the profile has no file`, '.sw-notification-center__content');
    await admin.screenshot('alert');
    await page.locator('.sw-notification-center__context-button').click();

    await page.goto(`${setting.url}/admin#/sw/flow/index/flows`);
    await admin.see('Fujin Shuttle raises any alert');
    await admin.row(setting.mark).getByRole('link').first().click();
    await page.locator('.sw-flow-detail__tab-flow').click();
    await page.waitForFunction(() => (
        document.querySelector<HTMLInputElement>('.sw-flow-trigger input')?.value === 'Fujin Shuttle / Alert / Any'
    ));
    await admin.screenshot('flow');
}
