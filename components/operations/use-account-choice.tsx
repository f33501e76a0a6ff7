import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TickField } from "@/components/ui/tick-field";
import { Untrusted } from "@/components/ui/untrusted";
import { useAccountFilter } from "@/components/ui/use-account-filter";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import type { Account } from "@/lib/model/connections/account";
import { formatCount } from "@/lib/model/text/words";

interface AccountChoice {
  chosen: string[];
  field: ReactNode;
  /** Why the form cannot be submitted with these accounts yet. */
  disabledReason: string | false;
}

/** "All" ticks those that are offered at that moment, so one that is found later never joins. */
export function useAccountChoice(
  label: string,
  offered: Account[],
  initial: string[],
): AccountChoice {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set(initial));
  const { box, matching, noMatch } = useAccountFilter(offered);
  const chosen = offered.map(({ id }) => id).filter((id) => ticked.has(id));
  const count = useCountConfirmation(chosen.length, {
    isNeeded: chosen.length > mostWithoutTyping,
  });

  function tick(accounts: Account[], isTicked: boolean): void {
    const ids = accounts.map(({ id }) => id);
    setTicked(new Set(isTicked ? [...chosen, ...ids] : chosen.filter((id) => !ids.includes(id))));
  }

  const field = (
    <div role="group" aria-label={label} className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 font-medium whitespace-nowrap">
          {label}{" "}
          <span className="font-normal text-muted">
            {formatCount(chosen.length)} of {formatCount(offered.length)}
          </span>
        </p>
        {box}
        <Button onClick={() => tick(matching, true)}>
          {matching.length === offered.length ? "All" : "All that match"}
        </Button>
        <Button onClick={() => tick(offered, false)}>None</Button>
      </div>
      {noMatch ?? (
        <div className="grid max-h-32 gap-x-3 overflow-y-auto rounded-lg border px-3 py-1.5 wrap-anywhere sm:grid-cols-2">
          {matching.map((account) => (
            <TickField
              key={account.id}
              checked={ticked.has(account.id)}
              onChange={(isTicked) => tick([account], isTicked)}
            >
              <Untrusted>{account.name}</Untrusted>
            </TickField>
          ))}
        </div>
      )}
      {count.field}
    </div>
  );
  return { chosen, field, disabledReason: count.disabledReason };
}
