import { useId, useState, type ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { CopyButton } from "@/components/ui/copy-button";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { Candidate, HostMatches } from "@/lib/model/devices/device-operations";
import { keyOf } from "@/lib/model/lists/list";
import { formatCount } from "@/lib/model/text/words";
import type { HostChoices } from "./host-choices";

const firstShown = 20;
const shownAtOnce = 200;

interface GroupProps<Item> {
  title: string;
  items: readonly Item[];
  action?: ReactNode;
  children: (item: Item) => ReactNode;
}

function Group<Item>({ title, items, action, children }: GroupProps<Item>): ReactNode {
  const [shown, setShown] = useState(firstShown);
  if (items.length === 0) return null;
  const hidden = items.length - shown;
  return (
    <section>
      <div className="flex items-center gap-2 border-b pb-1.5">
        <h3 className="font-semibold">
          {title} <span className="font-normal text-muted">{formatCount(items.length)}</span>
        </h3>
        {action}
      </div>
      <ul aria-label={title} className="divide-y">
        {items.slice(0, shown).map((item, index) => (
          <li key={index} className="py-1.5 wrap-anywhere">
            {children(item)}
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <Button onClick={() => setShown(shown + shownAtOnce)}>
          Show {formatCount(Math.min(hidden, shownAtOnce))} more
        </Button>
      )}
    </section>
  );
}

interface ChoiceProps {
  choices: HostChoices;
  onChoose: (input: string, device: Candidate | null) => void;
}

function CandidateFacts({ device }: { device: Candidate }): ReactNode {
  const { hostName, account, domain, ipAddress, lastSeen } = device;
  return (
    <span className="flex flex-wrap items-baseline gap-x-3">
      <Untrusted>{hostName}</Untrusted> <AccountMention id={account} />{" "}
      <CellText quiet>{domain ?? "No domain"}</CellText>{" "}
      <CellText quiet mono>
        {ipAddress}
      </CellText>{" "}
      <span className="text-muted">
        {lastSeen ? (
          <>
            seen <Time value={lastSeen} as="ago" />
          </>
        ) : (
          "never seen"
        )}
      </span>
    </span>
  );
}

function Ambiguity({
  input,
  candidates,
  doubt,
  choices,
  onChoose,
}: HostMatches["ambiguous"][number] & ChoiceProps): ReactNode {
  const name = useId();
  const doubts = {
    several: `could be ${formatCount(candidates.length)} devices`,
    otherDomain: "matches only a device in another domain",
    cutShort: "matches only in its first 15 characters",
  };
  return (
    <fieldset className="min-w-0">
      <legend>
        <span className="font-mono text-small font-medium">
          <Untrusted>{input}</Untrusted>
        </span>{" "}
        <span className="text-muted">{doubts[doubt]}</span>
      </legend>
      {[...candidates, null].map((device) => (
        <label
          key={device ? keyOf(device) : ""}
          className="flex cursor-pointer gap-2 rounded-md px-2 py-1 hover:bg-hover"
        >
          <input
            type="radio"
            name={name}
            className="mt-0.75 size-3.5 shrink-0 accent-accent"
            checked={choices.get(input) === device}
            onChange={() => onChoose(input, device)}
          />
          {device ? <CandidateFacts device={device} /> : "Leave it out"}
        </label>
      ))}
    </fieldset>
  );
}

export function AmbiguousHosts({
  hosts,
  ...props
}: ChoiceProps & { hosts: HostMatches["ambiguous"] }): ReactNode {
  return (
    <Group title="Ambiguous" items={hosts}>
      {(host) => <Ambiguity {...host} {...props} />}
    </Group>
  );
}

export function UnmatchedHosts({ inputs }: { inputs: string[] }): ReactNode {
  const copy = <CopyButton label="the hosts that were not found" text={inputs.join("\n")} />;
  return (
    <Group title="Not found" items={inputs} action={copy}>
      {(input) => <CellText mono>{input}</CellText>}
    </Group>
  );
}

export function MatchedHosts({ hosts }: { hosts: HostMatches["matched"] }): ReactNode {
  return (
    <Group title="Matched" items={hosts}>
      {({ hostName, account, input }) => (
        <div className="grid grid-cols-2 items-baseline gap-x-3 sm:grid-cols-[1fr_1fr_2fr]">
          <Untrusted>{hostName}</Untrusted>
          <span className="text-muted">
            <AccountMention id={account} />
          </span>
          {input.toLowerCase() !== hostName.toLowerCase() && (
            <span className="text-muted max-sm:col-span-full">
              from <CellText mono>{input}</CellText>
            </span>
          )}
        </div>
      )}
    </Group>
  );
}
