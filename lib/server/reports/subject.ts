// What each part of a report's figures starts from.
import { findSnapshots } from "@/lib/db/reports/snapshots";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { dayOf, daysIn, periodBefore, type Period } from "@/lib/model/reports/period";
import type { StoredSnapshot } from "@/lib/model/reports/snapshot";
import type { Services } from "@/lib/server/core/services";
import { snapshotOfToday } from "./snapshots";
import { sourcesOf, type Sources } from "./sources";

export interface Subject {
  services: Services;
  account: string;
  period: Period;
  timeZone: string;
  now: number;
  sources: Sources;
  /** Of the period and the one before it, by day. */
  snapshots: ReadonlyMap<string, StoredSnapshot>;
}

/** Some of the figures, and sentences about what they lack. */
export type Part<Field extends keyof ReportFigures> = Pick<ReportFigures, Field> & {
  notRead: string[];
};

export function daysSoFar({ from, to }: Period, { now, timeZone }: Subject): string[] {
  return daysIn({ from, to: Math.min(to, now + 1) }, timeZone);
}

export async function subjectOf(
  services: Services,
  account: string,
  period: Period,
  timeZone: string,
): Promise<Subject> {
  const now = services.now();
  const first = dayOf(periodBefore(period, timeZone).from, timeZone);
  const last = dayOf(period.to - 1, timeZone);
  const snapshots = await findSnapshots(services.db, account, first, last);
  // Today's row may be an hour old, or not be there yet.
  if (last >= dayOf(now, timeZone)) {
    const today = await snapshotOfToday(services, account, timeZone);
    snapshots.set(today.day, today);
  }
  const sources = await sourcesOf(services, account);
  return { services, account, period, timeZone, now, sources, snapshots };
}
