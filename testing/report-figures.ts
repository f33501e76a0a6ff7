import type { ReportFigures, Snapshot } from "@/lib/model/reports/figures";

const none = { critical: 0, high: 0, medium: 0, low: 0, unknown: 0 };
const days = Array.from({ length: 30 }, (_, at) => `2026-11-${String(at + 1).padStart(2, "0")}`);

/** An account of which nothing was read. */
export const emptyFigures: ReportFigures = {
  accountName: "Harbour Dental",
  timeZone: "Europe/Berlin",
  month: "2026-11",
  from: "2026-10-31T23:00:00.000Z",
  to: "2026-11-30T23:00:00.000Z",
  madeAt: "2026-12-01T06:00:00.000Z",
  detections: null,
  incidents: {
    total: 0,
    bySeverity: none,
    byDay: days.map((day) => ({ day, bySeverity: none })),
    closedByPeople: 0,
    closedByRules: 0,
    open: 0,
    truePositives: 0,
  },
  actions: { devicesIsolated: 0, devicesScanned: 0, addressesBlocked: 0 },
  caseCount: 0,
  cases: [],
  severeCount: 0,
  severe: [],
  responseTimes: [],
  hasBusinessHours: false,
  posture: { end: null, before: null, days: [] },
  nextSteps: null,
  exploited: null,
  acceptedRisks: [],
  licences: null,
  notRead: ["This account has no endpoint service.", "Incidents have not been read yet."],
};

function snapshotOn(day: string, at: number): Snapshot {
  return {
    day,
    devices: 240,
    protected: 216 + Math.floor(at / 2),
    encryptable: 200,
    encrypted: 170 - Math.floor(at / 7),
    risk: { critical: 3, high: 30 - Math.floor(at / 2), medium: 40, none: 167 },
    patches: { devices: 61, critical: 48 - at, medianAgeDays: 20 + (at % 13), olderThan30Days: 37 },
    licences: { used: 240, total: 250 },
  };
}

const closed = { isOpen: false, disposition: "truePositive" } as const;
const spread = (median: number, p90: number, missed = 0) => ({ count: 2, median, p90, missed });

/** A busy month, in which 12 and 13 November were not read. */
export const fullFigures: ReportFigures = {
  ...emptyFigures,
  accountName: "Northmill Logistics",
  detections: 1_284,
  incidents: {
    total: 86,
    bySeverity: { critical: 4, high: 7, medium: 30, low: 45, unknown: 0 },
    byDay: days.map((day, at) => ({
      day,
      bySeverity: {
        ...none,
        critical: at === 16 ? 4 : 0,
        high: { 4: 1, 16: 3, 17: 2, 25: 1 }[at] ?? 0,
        medium: at % 3,
        low: (at * 7) % 4,
      },
    })),
    closedByPeople: 52,
    closedByRules: 31,
    open: 3,
    truePositives: 9,
  },
  actions: { devicesIsolated: 3, devicesScanned: 14, addressesBlocked: 1 },
  caseCount: 2,
  cases: [
    {
      ...closed,
      number: 214,
      title: "Ransomware on FIN-LT-014 and 2 more devices",
      severity: "critical",
      detectedAt: "2026-11-17T08:12:00.000Z",
      closedAt: "2026-11-17T11:40:00.000Z",
      paragraph:
        "7 incidents on 3 devices, from 17 Nov 2026, 09:12 to 09:58. 3 devices were isolated and scanned, and 1 outside address was blocked. All devices have been released, and nothing is left to do.",
    },
    {
      number: 219,
      title: "Credential theft on OPS-WS-007",
      severity: "high",
      detectedAt: "2026-11-18T13:03:00.000Z",
      closedAt: null,
      isOpen: true,
      disposition: null,
      paragraph: "2 incidents on 1 device. It was scanned. A password still has to be changed.",
    },
  ],
  severeCount: 2,
  severe: [
    {
      ...closed,
      summary: "PowerShell downloaded and ran a script from an unknown site",
      hosts: ["HR-LT-003"],
      severity: "high",
      detectedAt: "2026-11-05T15:21:00.000Z",
      closedAt: "2026-11-05T16:02:00.000Z",
    },
    {
      ...closed,
      disposition: "falsePositive",
      summary: "A remote access tool was installed",
      hosts: ["WH-WS-021", "WH-WS-022"],
      severity: "high",
      detectedAt: "2026-11-26T07:45:00.000Z",
      closedAt: "2026-11-27T09:10:00.000Z",
    },
  ],
  responseTimes: [
    {
      key: "critical",
      count: 4,
      acknowledge: spread(240, 420),
      close: spread(11_400, 12_480),
      missed: 0,
      closedByRules: 0,
      target: { acknowledgeMinutes: 15, closeMinutes: 240 },
    },
    {
      key: "high",
      count: 7,
      acknowledge: spread(1_080, 3_000),
      close: spread(12_000, 91_500, 3),
      missed: 3,
      closedByRules: 0,
      target: { acknowledgeMinutes: 60, closeMinutes: 1_440 },
    },
    {
      key: "medium",
      count: 30,
      acknowledge: spread(7_500, 40_000),
      close: spread(86_400, 266_400),
      missed: 0,
      closedByRules: 31,
      target: { acknowledgeMinutes: null, closeMinutes: null },
    },
  ],
  posture: {
    before: snapshotOn("2026-10-31", 0),
    end: snapshotOn("2026-11-30", 29),
    days: days.map(snapshotOn).filter(({ day }) => !["2026-11-12", "2026-11-13"].includes(day)),
  },
  nextSteps: [
    {
      title: "Install the November update for Windows 11",
      why: "It fixes 2 flaws that attackers exploit, one of them in ransomware.",
      devices: 42,
    },
    { title: "Turn protection back on", why: "These devices would not stop malware.", devices: 10 },
    { title: "Encrypt the laptops' disks", why: "A lost laptop gives its data away.", devices: 34 },
  ],
  exploited: {
    listDate: "2026-11-30T12:00:00.000Z",
    total: 2,
    items: [
      { cve: "CVE-2026-21001", product: "Windows", devices: 42, ransomware: true, accepted: false },
      { cve: "CVE-2025-30447", product: "Java", devices: 2, ransomware: false, accepted: true },
    ],
  },
  acceptedRisks: [
    {
      title: "CVE-2025-30447",
      reason: "The label printers need this version of Java until they are replaced.",
      since: "2026-11-09T12:00:00.000Z",
      until: "2027-02-28T12:00:00.000Z",
    },
  ],
  licences: [
    { product: "Endpoint protection", used: 240, total: 250, expires: "2027-06-30T12:00:00.000Z" },
    { product: "Patch management", used: 240, total: 200, expires: "2026-11-20T12:00:00.000Z" },
  ],
  notRead: ["Devices were not read on 12 and 13 November."],
};
