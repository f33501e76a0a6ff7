import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { LongText } from "@/components/ui/long-text";
import { ReadFailure } from "@/components/ui/read-failure";
import { Untrusted } from "@/components/ui/untrusted";
import { readAccountContacts, type AccountContacts as Entry } from "@/lib/api/accounts";
import { call } from "@/lib/client/call";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { useClock } from "@/lib/client/use-clock";
import type { Contact } from "@/lib/model/accounts/profile";

function ContactLine({ name, phone, email }: Contact): ReactNode {
  return (
    <li className="flex flex-wrap gap-x-3">
      <Untrusted>{name}</Untrusted>{" "}
      {[phone, email].map((way, index) => (
        <span key={index} className="text-muted select-all empty:hidden">
          {way !== null && <Untrusted>{way}</Untrusted>}
        </span>
      ))}
    </li>
  );
}

/** Whoever is about to call should know whether it is night there. */
function LocalTime({ timeZone }: { timeZone: string }): ReactNode {
  const options = { weekday: "short", hour: "2-digit", minute: "2-digit", timeZone } as const;
  const time = useClock((now) => new Date(now).toLocaleString("en-GB", options));
  return (
    <span className="text-small font-normal text-muted">
      {time}, {timeZone}
    </span>
  );
}

function AccountEntry({ entry }: { entry: Entry }): ReactNode {
  const { account, contacts, notes, timeZone, protectedDevicesError } = entry;
  const isNamed = useHasSeveralAccounts();
  return (
    <li className="space-y-0.5 px-3 py-2 wrap-anywhere">
      <p className="flex flex-wrap items-baseline justify-between gap-x-3 font-medium">
        {isNamed ? <AccountName id={account} /> : "Contacts and notes"}{" "}
        <LocalTime timeZone={timeZone} />
      </p>
      {notes !== "" && (
        <p>
          <LongText>{notes}</LongText>
        </p>
      )}
      {contacts.length > 0 && (
        <ul>
          {contacts.map((contact, index) => (
            <ContactLine key={index} {...contact} />
          ))}
        </ul>
      )}
      {protectedDevicesError !== null && (
        <p className="text-warning">
          Its search for protected devices can no longer be run, so every device counts as protected
          until an admin corrects it.
        </p>
      )}
    </li>
  );
}

/** For a dialog that is about to disturb a customer's devices. Renders nothing if there are none. */
export function AccountContacts({ accounts: given }: { accounts: readonly string[] }): ReactNode {
  const accounts = [...new Set(given)].sort();
  const { data, error, refetch } = useQuery({
    queryKey: [readAccountContacts.path, accounts],
    queryFn: ({ signal }) => call(readAccountContacts, { body: { accounts } }, signal),
    enabled: accounts.length > 0,
    gcTime: 0,
  });
  if (accounts.length === 0) return null;
  if (error)
    return <ReadFailure what="the contacts and notes" reason={error.message} onRetry={refetch} />;
  if (!data) return <p className="text-muted">Loading the contacts and notes…</p>;
  const entries = data.items.filter(
    ({ contacts, notes, protectedDevicesError }) =>
      contacts.length > 0 || notes !== "" || protectedDevicesError !== null,
  );
  if (entries.length === 0) return null;
  return (
    <section aria-label="Contacts and notes" className="rounded-lg border bg-sunken">
      <ul className="divide-y">
        {entries.map((entry) => (
          <AccountEntry key={entry.account} entry={entry} />
        ))}
      </ul>
    </section>
  );
}
