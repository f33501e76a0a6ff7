import { clsx } from "clsx";
import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { CardTable, HostCell } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { DashboardCard, CardNote } from "@/components/ui/dashboard-card";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import { dispositionLabels } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { ACCOUNT, keyOf } from "@/lib/model/lists/list";
import { soleAccount } from "@/lib/model/people/people";
import { incidentPath, searchPath } from "@/lib/model/record-paths";
import { guardWords } from "@/lib/model/rules/hit";
import type { RulePreview, Verdict } from "@/lib/model/rules/preview";
import { RULE_HISTORY_DAYS, type ActionKind } from "@/lib/model/rules/rule";
import { cleared, filterOf, narrowedBy } from "@/lib/model/search/edit";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";
import type { RuleEffect } from "./rule-draft";
import type { Previewed } from "./use-rule-preview";

const acts: Record<ActionKind, string> = {
  close: "Close it",
  assign: "Assign it",
  notify: "Notify",
  contain: "Isolate",
};

function verdictInWords({ does, guard }: Verdict, kind: ActionKind): string {
  const verb = { act: acts[kind], ask: "Ask first", skip: "Leave it" }[does];
  return guard ? `${verb}: ${guardWords[guard]}` : verb;
}

export function HeldBackCard({ heldBack }: Pick<RulePreview, "heldBack">): ReactNode {
  return (
    <DashboardCard title="Held back by its guards">
      <ul className="space-y-1">
        {heldBack.map(({ verdict: { does, guard }, count }) => (
          <li key={`${does} ${guard}`}>
            <span className="font-medium">
              {formatCount(count)} {does === "ask" ? "sent for approval" : "left alone"}
            </span>
            {guard && <span className="text-muted">, because {guardWords[guard]}</span>}
          </li>
        ))}
      </ul>
    </DashboardCard>
  );
}

function AgainstCap({ devices, cap }: { devices: number; cap: number }): ReactNode {
  return (
    <span className={clsx("font-medium", devices > cap && "text-warning")}>
      {counted(devices, "device")}, {devices > cap ? "over" : "within"} the cap of{" "}
      {formatCount(cap)}
    </span>
  );
}

export function DevicesCard({
  containment,
}: {
  containment: NonNullable<RulePreview["containment"]>;
}): ReactNode {
  const { devices, isolated, requested, busiestHour, caps } = containment;
  return (
    <DashboardCard title="Devices">
      {busiestHour && (
        <p>
          The busiest hour in one account (<AccountMention id={busiestHour.account} after=", " />
          <Time value={busiestHour.start} as="brief" />) had{" "}
          <AgainstCap devices={busiestHour.devices} cap={caps.devicesPerAccount} />. The busiest
          over all accounts had{" "}
          <AgainstCap devices={busiestHour.devicesInAll} cap={caps.devicesInAll} />.
        </p>
      )}
      <div className="max-h-72 overflow-y-auto">
        <CardTable
          label="Devices"
          rows={devices}
          keyOf={(device) => `${keyOf(device)} ${device.hostName}`}
          columns={[
            {
              label: "Device",
              className: "w-2/5",
              cell: (device) =>
                device.verdict.guard === "byName" ? (
                  <CellText>{device.hostName}</CellText>
                ) : (
                  <HostCell device={device} />
                ),
            },
            {
              label: "Incidents",
              className: "w-20 @max-md:hidden",
              cell: ({ incidents }) => formatCount(incidents),
            },
            { label: "The rule would", cell: ({ verdict }) => verdictInWords(verdict, "contain") },
          ]}
        />
      </div>
      {isolated + requested > devices.length && (
        <CardNote>Only the first {devices.length} are listed.</CardNote>
      )}
    </DashboardCard>
  );
}

/** The queue, showing what the preview counted, which includes what has been closed since. */
function matchesPath({ q, accounts }: RuleEffect): string {
  const account = soleAccount(accounts) ?? undefined;
  const anyStatus = cleared(filterOf(q, incidentList, "status"));
  const recent = narrowedBy(anyStatus, incidentList, `after:${RULE_HISTORY_DAYS}d`);
  const search =
    accounts === "all" || account !== undefined
      ? recent
      : narrowedBy(recent, incidentList, `${ACCOUNT}:${accounts.map(quote).join(",")}`);
  return searchPath("/incidents", search, account);
}

export function SamplesCard({ effect, preview }: Previewed): ReactNode {
  const title = "Matches, the ones to check first";
  const all = (
    <TextLink href={matchesPath(effect)} target="_blank">
      All {formatCount(preview.matched)}
    </TextLink>
  );
  return (
    <DashboardCard title={title} aside={all}>
      <CardTable
        label={title}
        rows={preview.samples}
        keyOf={keyOf}
        columns={[
          {
            label: "Incident",
            className: "truncate",
            cell: (incident) => (
              <TextLink href={incidentPath(incident)} target="_blank">
                <CellText>{incident.summary}</CellText>
              </TextLink>
            ),
          },
          {
            label: "Severity",
            className: "w-22 @max-md:hidden",
            cell: (incident) => <SeverityBadge incident={incident} />,
          },
          {
            label: "Device",
            className: "w-28 truncate @max-2xl:hidden",
            cell: ({ hosts }) => <CellText>{hosts.join(", ") || null}</CellText>,
          },
          {
            label: "People said",
            className: "w-26",
            cell: ({ disposition }) =>
              disposition === null ? (
                <Missing />
              ) : (
                <span
                  className={
                    disposition === "truePositive" ? "font-medium text-danger" : "text-muted"
                  }
                >
                  {dispositionLabels[disposition]}
                </span>
              ),
          },
          {
            label: "The rule would",
            className: "w-1/4",
            cell: ({ verdict }) => verdictInWords(verdict, effect.action.kind),
          },
        ]}
      />
    </DashboardCard>
  );
}
