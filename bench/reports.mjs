import { hasSynced } from "./first-sync.mjs";
import { analysts, searchWords } from "./requests.mjs";
import { openStage } from "./stage.mjs";
import { interleaved, timed, until } from "./timing.mjs";

const WARM_UP = 5;
const INCIDENTS_EACH = 10;
const ANALYSTS_FOR_SECONDS = 10;

const day = (daysAgo) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);

/** Each batch has a period of its own, since an account that has a report for one is left out. */
async function batch(stage, accounts, days) {
  const { started } = await stage.json("/reports", { accounts, from: day(days), to: day(0) });
  if (started !== accounts.length) throw new Error(`Only ${started} reports were started`);
  await until("the reports", async () => (await stage.json("/reports/progress")).making === 0, 100);
  const { items } = await stage.json("/reports?q=state:failed&limit=1");
  if (items.length > 0) throw new Error(`A report failed: ${items[0].failure}`);
}

/** On a stage of its own: the two usual accounts for the analysts, and a provider's customers. */
export async function reports({ many = 200 } = {}) {
  const stage = await openStage({ incidents: 2_000, devices: 500, managed: many });
  try {
    await stage.connect();
    const managed = async () =>
      (await stage.json("/me")).accounts.map(({ id }) => id).filter((id) => /^ACC-2/.test(id));
    await until("the accounts", async () => (await managed()).length >= many, 500);
    const accounts = (await managed()).slice(0, many);
    for (const account of accounts)
      await stage.control("add-incidents", { count: INCIDENTS_EACH, members: { account } });
    // Seldom, since the answer has thousands of rows.
    await until("the sync to end", () => hasSynced(stage), 2_000, 15 * 60_000);
    const words = await searchWords(stage);
    const { floor } = await interleaved(
      { floor: stage.health },
      { rounds: 50, warmUp: 100, pauseMs: 40 },
    );

    // The empty request is timed warm, and on this server the analysts' routes have yet to load.
    await analysts(stage, words, { seconds: ANALYSTS_FOR_SECONDS });
    await batch(stage, accounts.slice(0, WARM_UP), 28);
    const tenth = await timed(() => batch(stage, accounts.slice(0, many / 10), 29));
    const whole = await timed(() => batch(stage, accounts, 30));

    // Enough reports are kept waiting that the analysts never have the server to themselves.
    let isWorking = true;
    const load = analysts(stage, words, { seconds: ANALYSTS_FOR_SECONDS });
    const keepMaking = async () => {
      for (let days = 31; isWorking; days += 1) {
        await stage.json("/reports", { accounts, from: day(days), to: day(0) });
        const runsLow = async () => (await stage.json("/reports/progress")).making < many / 2;
        await until("the reports", async () => !isWorking || (await runsLow()), 250);
      }
    };
    const [meanwhile] = await Promise.all([load.finally(() => (isWorking = false)), keepMaking()]);
    return { tenth, whole, meanwhile, floor };
  } finally {
    await stage.close();
  }
}
