import type { DeviceType } from "@/simulator/endpoint/records";
import type { PatchPlatform } from "@/simulator/endpoint/tasks/catalogue";
import { taskTypes } from "@/simulator/endpoint/tasks/records";
import { installSettings, scanSettings } from "@/simulator/endpoint/tasks/settings";
import type { Fields } from "@/simulator/incidents/records";
import { every, type Recurrence } from "./recurrence";

export interface Plan {
  name: string;
  description?: string;
  type: number;
  /** A one-time task is `daysAgo` old, which is negative if it is still to come. */
  when: Recurrence | { daysAgo: number; immediate?: boolean };
  atHour: number;
  localTime?: boolean;
  /** Windows by default. */
  platform?: PatchPlatform;
  /** The recipients are a type of device, a group or, with neither, some chosen devices. */
  deviceType?: DeviceType;
  group?: string;
  settings?: Fields;
  cancelled?: boolean;
}

export const plans: Plan[] = [
  {
    name: "Fortnightly full scan",
    description: "Every disk, outside office hours.",
    type: taskTypes.scan,
    when: { type: every.week, frequency: 2, weekdays: [1, 4] },
    atHour: 22,
    localTime: true,
    deviceType: "workstation",
    settings: scanSettings({
      detect_hacking_tools: true,
      detect_suspicious_files: true,
      scan_compressed_files: true,
      apply_exclusions_on_scan: true,
      extensions_to_exclude: ["iso", "vhdx"],
      files_to_exclude: ["pagefile.sys"],
      folders_to_exclude: ["D:\\Backups"],
    }),
  },
  {
    name: "Daily scan of Finance",
    type: taskTypes.scan,
    when: { type: every.day, frequency: 1 },
    atHour: 12,
    group: "Finance",
    settings: scanSettings({ scan_scope: 1, detect_hacking_tools: true }),
  },
  {
    name: "Yearly audit of profiles",
    description: "Evidence for the yearly audit.",
    type: taskTypes.scan,
    when: { type: every.year, frequency: 1, month: 1, dates: [15] },
    atHour: 3,
    settings: scanSettings({ scan_scope: 2, specified_items_to_scan: ["C:\\Users", "D:\\Shares"] }),
  },
  {
    name: "Search for known indicators",
    type: taskTypes.ioc,
    when: { type: every.hour, frequency: 6 },
    atHour: 0,
  },
  {
    name: "Monthly Windows patches",
    description: "Critical and important security patches.",
    type: taskTypes.install,
    when: { type: every.month, frequency: 1, week: 2, weekdays: [3] },
    atHour: 19,
    localTime: true,
    deviceType: "laptop",
  },
  {
    name: "Linux security updates",
    type: taskTypes.install,
    when: { type: every.month, frequency: 1, dates: [1, 15] },
    atHour: 2,
    platform: "linux",
    settings: installSettings("linux"),
  },
  {
    name: "Mac browser updates",
    type: taskTypes.install,
    when: { type: every.month, frequency: 1, week: 5, weekdays: [5] },
    atHour: 17,
    platform: "macos",
    settings: installSettings("macos"),
  },
  {
    name: "Remove the preview update",
    description: "It stops label printers from working.",
    type: taskTypes.uninstall,
    when: { daysAgo: 9 },
    atHour: 18,
  },
  {
    name: "Disinfect after adware reports",
    type: taskTypes.disinfection,
    when: { daysAgo: 4, immediate: true },
    atHour: 10,
  },
  {
    name: "Scan during the office move",
    description: "Cancelled: it slowed the migration.",
    type: taskTypes.scan,
    when: { daysAgo: 16 },
    atHour: 9,
    cancelled: true,
  },
  {
    name: "Scan servers after maintenance",
    type: taskTypes.scan,
    when: { daysAgo: -5 },
    atHour: 23,
    deviceType: "server",
  },
];
