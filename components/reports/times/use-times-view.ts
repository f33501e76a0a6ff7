import { createParser, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { addDays, dayOf, startOfDay } from "@/lib/model/reports/period";
import { grouping, type Grouping } from "@/lib/model/reports/response-times";
import { DAY, parseTime, toIso } from "@/lib/model/time/time";

const DEFAULT_DAYS = 30;

/** A date field gives a year such as 0020 while it is being typed. */
export function isDay(text: string): boolean {
  return /^2\d{3}-\d\d-\d\d$/.test(text) && parseTime(text) !== null;
}

const parseAsDay = createParser({
  parse: (text) => (isDay(text) ? text : null),
  serialize: (day) => day,
});

const parsers = { from: parseAsDay, to: parseAsDay, by: parseAsStringLiteral(grouping.options) };

export interface TimesView {
  /** Days in the person's zone. Both are included. */
  first: string;
  last: string;
  today: string;
  /** The period's length if it ends today, and otherwise 0. */
  recentDays: number;
  query: { account: string | undefined; from: string; to: string; by: Grouping };
  setRecentDays: (days: number) => void;
  set: (change: { from?: string; to?: string; by?: Grouping }) => void;
}

/** What the URL asks of the response times. */
export function useTimesView(): TimesView {
  const account = useAccount();
  const spansAccounts = useHasSeveralAccounts() && account === undefined;
  const zone = useTimeZone() ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const today = useClock((now) => dayOf(now, zone));
  const [asked, set] = useQueryStates(parsers, { history: "push" });
  const last = asked.to ?? today;
  const first = asked.from ?? addDays(last, 1 - DEFAULT_DAYS);
  return {
    first,
    last,
    today,
    recentDays: last === today ? (Date.parse(last) - Date.parse(first)) / DAY + 1 : 0,
    query: {
      account,
      from: toIso(startOfDay(first, zone)),
      to: toIso(startOfDay(addDays(last, 1), zone)),
      by: asked.by ?? (spansAccounts ? "account" : "severity"),
    },
    setRecentDays: (days) => void set({ from: addDays(today, 1 - days), to: null }),
    set: (change) => void set({ from: first, ...change }),
  };
}
