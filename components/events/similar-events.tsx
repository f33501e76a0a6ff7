import { Search } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { Section } from "@/components/ui/facts";
import { useAccount } from "@/lib/client/use-account";
import type { SecurityEvent } from "@/lib/model/events/event";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";

export function SimilarEvents({ event }: { event: SecurityEvent }): ReactNode {
  const inForce = useAccount();
  // A threat is the same in any account. A host's name is not.
  const host = event.deviceId
    ? { field: "device", value: event.deviceId }
    : { field: "host", value: event.hostName };
  const searches = [
    { label: "hash", field: "hash", value: event.hash ?? event.sha256, account: inForce },
    { label: "host", ...host, account: event.account },
    { label: "name", field: "name", value: event.name, account: inForce },
  ].flatMap(({ label, field, value, account }) =>
    value === null
      ? []
      : { label, href: searchPath("/events", `${field}:${quote(value)}`, account) },
  );
  if (searches.length === 0) return null;
  return (
    <Section title="Find more">
      <div className="flex flex-wrap gap-2">
        {searches.map(({ label, href }) => (
          <Link key={label} href={href} prefetch={false} className={buttonStyle()}>
            <Search className="text-muted" />
            Same {label}
          </Link>
        ))}
      </div>
    </Section>
  );
}
