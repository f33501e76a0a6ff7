// A case as its customer reads it. Comments and reasons are left out: people write them for each
// other, and may name another customer in them.
import { actionStatusLabels, commandLabel, parameterText } from "@/lib/model/actions/action";
import { dispositionLabels, severityLabels } from "@/lib/model/incidents/incident";
import { outcome, outcomeWords, stateLabels } from "@/lib/model/operations/operation";
import {
  code,
  dotted,
  fact,
  line,
  timeIn,
  type Line,
  type Report,
  type Span,
} from "@/lib/model/reports/report";
import { authorInWords, BY_RULE } from "@/lib/model/rules/rule-ref";
import { counted, labelOf } from "@/lib/model/text/words";
import type { CaseContents } from "./case";
import { addressStateLabels, deviceStateLabels, type CaseResponse } from "./response";
import type { CaseStep } from "./step";
import { oldestFirst, type OperationEntry, type TimelineEntry } from "./timeline";

interface Facts {
  contents: CaseContents;
  response: CaseResponse;
  steps: CaseStep[];
  responses: TimelineEntry[];
  /** Sentences that say what could not be read. */
  unknowns: string[];
  accountName: string;
  timeZone: string;
  writtenAt: string;
}

function codes(texts: readonly string[]): Span[] {
  return texts.flatMap((text, index) => (index === 0 ? [{ code: text }] : [", ", { code: text }]));
}

function stepLines({ kind, title, targets }: OperationEntry["steps"][number]): Line[] {
  const namesTargets = !["action", "setStatus", "assign"].includes(kind);
  return outcome.options.flatMap((one) => {
    const labels = targets.filter((target) => target.outcome === one).map(({ label }) => label);
    if (labels.length === 0) return [];
    // The vendor confirms only that a scan's task exists.
    const word = kind === "scan" && one === "confirmed" ? "Started" : outcomeWords[one].label;
    const share = labels.length < targets.length ? `${word} for ${labels.length}` : word;
    return line(title, share, namesTargets && codes(labels));
  });
}

function doneLines(facts: Facts): Line[] {
  const hostsOf = new Map(facts.contents.incidents.map(({ id, hosts }) => [id, hosts]));
  const requests = facts.responses.flatMap((entry) => {
    const { timestamp } = entry;
    if (entry.type === "action") {
      const { command, parameters, status, atSource, incidentId } = entry.action;
      const hosts = hostsOf.get(incidentId ?? "") ?? [];
      const isDone = status === "performed";
      const spans = dotted(
        commandLabel(command, isDone ? "done" : "imperative") + (atSource ? " at detection" : ""),
        // Of several, the action may concern any.
        hosts.length === 1 && codes(hosts),
        code(parameterText(parameters)),
        !isDone && labelOf(actionStatusLabels, status),
      );
      return { timestamp, spans, more: [] };
    }
    if (entry.type !== "operation" || entry.steps.every(({ kind }) => kind === "assign")) return [];
    const { title, state, requestedBy, approvedBy, steps } = entry;
    const spans = dotted(
      title,
      state !== "finished" && stateLabels[state],
      [
        "requested by ",
        requestedBy === BY_RULE ? authorInWords(requestedBy) : { code: requestedBy },
      ],
      approvedBy !== null && ["approved by ", { code: approvedBy }],
    );
    return { timestamp, spans, more: steps.flatMap(stepLines) };
  });
  const ticks = facts.steps.flatMap(({ title, subjects, doneAt, doneBy }) => {
    if (doneBy === null) return [];
    const spans = dotted(title, subjects.length > 1 && codes(subjects), [
      "marked done by ",
      { code: doneBy },
    ]);
    return { timestamp: doneAt, spans, more: [] };
  });
  return oldestFirst([...requests, ...ticks]).map(({ timestamp, ...rest }) => ({
    label: timeIn(facts, timestamp),
    ...rest,
  }));
}

function leftLines({ contents, steps }: Facts): Line[] {
  const open = contents.incidents.filter(({ status }) => status !== "closed").length;
  return [
    // Calling the customer is no news to the customer.
    ...steps
      .filter(({ id, done }) => !done && id !== "call")
      .map(({ title, note, manual, subjects }) =>
        line(title, manual && subjects.length > 1 ? codes(subjects) : note),
      ),
    ...(open > 0 ? [line(`${counted(open, "incident is", "incidents are")} still open`)] : []),
  ];
}

export function writeUp(facts: Facts): Report {
  const { contents, response, unknowns } = facts;
  const { incidents, devices, closedAt, disposition } = contents;
  const time = (value: string | null): string => timeIn(facts, value);
  const states = new Map(response.devices.map((device) => [device.key, device]));
  const [done, left] = [doneLines(facts), leftLines(facts)];
  const reach = `${counted(incidents.length, "incident")} on ${counted(devices.length, "device")}`;
  const gaps = {
    title: "What is not known",
    lines: unknowns.map((sentence) => line(sentence)),
  };
  return {
    title: contents.title,
    lines: [
      ...fact("Account", facts.accountName),
      ...fact("Case", String(contents.number)),
      ...fact("Ticket", code(contents.ticket)),
      ...fact("Severity", severityLabels[contents.severity]),
      ...fact(
        "Status",
        contents.status === "open" ? "Open" : `Closed ${time(closedAt)}`,
        disposition && dispositionLabels[disposition],
      ),
      ...fact("Written", time(facts.writtenAt)),
    ],
    sections: [
      {
        title: "What happened",
        paragraph: `${reach}, from ${time(contents.firstAt)} to ${time(contents.lastAt)}.`,
        lines: [
          ...devices.map(({ key, hostName, onlyByText }) => {
            const { state = "unknown", users = [] } = states.get(key) ?? {};
            return line(
              code(hostName),
              deviceStateLabels[state],
              users.length > 0 && codes(users),
              onlyByText && "tied to the case only by a name",
            );
          }),
          ...response.addresses.map(({ address, state }) =>
            line(code(address), "Outside address", addressStateLabels[state]),
          ),
        ],
      },
      {
        title: "In what order",
        lines: incidents.map(({ timestamp, summary, severity, hosts }) => ({
          label: time(timestamp),
          spans: dotted(summary, severityLabels[severity], hosts.length > 0 && codes(hosts)),
        })),
      },
      {
        title: "What was done",
        paragraph: done.length > 0 ? null : "Nothing is on record.",
        lines: done,
      },
      { title: "What is left", paragraph: left.length > 0 ? null : "Nothing.", lines: left },
      ...(gaps.lines.length > 0 ? [gaps] : []),
    ],
  };
}
