import { expect, test } from "vitest";
import { readTaskSchedule } from "./task-schedule";
import { readTaskSettings } from "./task-settings";

const at = { start_date: "2026-03-02T22:00:00Z", is_local_time: true };
const recurring = (recurrence: object) => ({ ...at, type: 3, recurrence });

test.for([
  [
    recurring({ Type: 2, Frequency: 2, DaysOfWeek: [4, 1] }),
    "Every 2 weeks on Monday and Thursday at 22:00, device time",
  ],
  [
    recurring({ type: 2, frequency: 2, days_of_week: [1, 4] }),
    "Every 2 weeks on Monday and Thursday at 22:00, device time",
  ],
  [recurring({ Type: 1, Frequency: 1 }), "Every day at 22:00, device time"],
  [recurring({ type: 5, frequency: 6 }), "Every 6 hours from 22:00, device time"],
  [
    recurring({ Type: 3, DateOfMonth: [1, 22, 13], MonthOfYear: [0] }),
    "Every month on the 1st, 22nd and 13th at 22:00, device time",
  ],
  [
    recurring({ type: 3, frequency: 3, week_of_month: 5, days_of_week: [0] }),
    "Every 3 months on the last Sunday at 22:00, device time",
  ],
  [
    recurring({ type: 4, date_of_month: [3], month_of_year: [1, 7] }),
    "Every year on the 3rd of January and July at 22:00, device time",
  ],
  [recurring({ type: 9 }), "Recurring, in an unknown way (9)"],
  [
    { type: 2, start_date: "2026-03-02T22:00:00+01:00", is_local_time: false },
    "Once, on 2 Mar 2026 at 21:00 UTC",
  ],
  [
    { type: 2, start_date: "2026-03-02T22:00:00+01:00", is_local_time: true },
    "Once, on 2 Mar 2026 at 22:00, device time",
  ],
  [{ type: 1 }, "Immediately"],
  [{}, "Unknown"],
] as const)("schedule %# is in words", ([schedule, words]) => {
  expect(readTaskSchedule(schedule).schedule).toBe(words);
});

const lines = (raw: Record<string, unknown>) =>
  readTaskSettings(raw).map(({ label, values }) => `${label}: ${values.join(", ")}`);

test("in a patch task, 2 is macOS and 3 is Linux", () => {
  const criticality_configuration = {
    update_security_patches: { critical: true, low: false, not_classified: true },
  };
  const action = {
    platforms: [2],
    patch_installation_configuration: { patches_to_install: ["KB1"], criticality_configuration },
  };

  expect(lines({ patch_installation_task_action: action })).toEqual([
    "Platforms: macOS",
    "Patches to install: KB1",
    "Security patches: Critical, Not classified",
  ]);
  expect(lines({ patch_installation_task_action: { platforms: [3] } })).toEqual([
    "Platforms: Linux",
  ]);
});

test("scans, removals and IOC searches each show their own settings", () => {
  const scan = { targets: { type: 2, items: ["D:\\"] }, exclusions: { extensions: ["iso"] } };
  const schedule = { execution_window: 1, execution_window_expiration: "1.02:00:00" };
  const ioc = (ioc_definition_ids: unknown) => ({
    ioc_definition_scan_task_action: {
      ioc_definition_scan_task_configuration: { ioc_definition_ids },
    },
  });

  expect(lines({ antimalware_scan_task_action: scan, schedule })).toEqual([
    "Scans: Specified items",
    "Items: D:\\",
    "Excluded extensions: iso",
    "Waits for an offline device: For 1 day 2 hours",
  ]);
  expect(
    lines({
      patch_uninstallation_task_action: {
        patch_uninstallation_configuration: { patches_to_uninstall: ["KB2"] },
      },
    }),
  ).toEqual(["Patches to remove: KB2"]);
  for (const shape of [
    [{ name: "Cryptor" }],
    { details: [{ name: "Cryptor" }] },
    [{ details: { name: "Cryptor" } }],
  ]) {
    expect(lines(ioc(shape))).toEqual(["IOC definition: Cryptor"]);
  }
});
