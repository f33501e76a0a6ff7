import type { ReactNode } from "react";
import { z } from "zod";
import { dayOf, endOn } from "@/components/rules/editor/rule-draft";
import { AccountLimitField } from "@/components/settings/account-limit-field";
import { TextField } from "@/components/ui/labelled-field";
import type { FormModel } from "@/components/ui/use-form";
import { addWatchlist } from "@/lib/api/watchlists/watchlists";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { AccountScope } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";

export interface Settings {
  name: string;
  accounts: AccountScope;
  /** A day, as a date field holds it. */
  expiresAt: string;
}

export const settings = addWatchlist.body
  .pick({ name: true, accounts: true })
  .extend({ expiresAt: z.iso.date("is not a date") });

/** The chosen day, at this time of day. */
export function endOf({ expiresAt }: Settings, zone: string | undefined): string | undefined {
  return endOn(expiresAt, Date.now(), zone) ?? undefined;
}

export function WatchlistFields({ form }: { form: FormModel<Settings> }): ReactNode {
  const zone = useTimeZone();
  const today = useClock((now) => dayOf(now, zone));
  const days = (Date.parse(form.values.expiresAt) - Date.parse(today)) / DAY;
  return (
    <>
      <TextField label="Name" {...form.field("name", "The name")} />
      <fieldset className="min-w-0 space-y-1">
        <legend className="font-medium">In</legend>
        <AccountLimitField {...form.field("accounts", "The watchlist")}>
          Every account that you reach.
        </AccountLimitField>
      </fieldset>
      <TextField
        type="date"
        label="Until"
        min={today}
        max="9999-12-31"
        hint={days > 0 ? `In ${counted(days, "day")}.` : "Choose a later day to keep watching."}
        {...form.field("expiresAt", "The end")}
      />
    </>
  );
}
