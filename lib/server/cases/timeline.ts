import { caseActions, eventsOn } from "@/lib/db/cases/case-evidence";
import { operationsOnRecords, type OperationPart } from "@/lib/db/operations/record-operations";
import { rulesOfOperations } from "@/lib/db/rules/rules";
import type { CaseContents } from "@/lib/model/cases/case";
import type { CaseResponse } from "@/lib/model/cases/response";
import {
  oldestFirst,
  type CaseTimeline,
  type OperationEntry,
  type TimelineEntry,
} from "@/lib/model/cases/timeline";
import { CONTEXT_WINDOW } from "@/lib/model/investigation/incident-context";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import { subjectKey } from "@/lib/model/operations/operation-rules";
import { specTitle, stepsTitle } from "@/lib/model/operations/operation-titles";
import { distinctMissingData } from "@/lib/model/overview/figures";
import type { AccountScope } from "@/lib/model/people/people";
import { formatCount } from "@/lib/model/text/words";
import { DAY, toIso } from "@/lib/model/time/time";
import { mirroredActions } from "@/lib/server/actions/mirror";
import type { Context } from "@/lib/server/core/context";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { missingHistory } from "@/lib/server/investigation/events";
import { readCase } from "./read-case";
import { readResponse } from "./response-state";
import { storedIncidents } from "./stored-incidents";

/** Of each type of entry. */
const MAX_ENTRIES = 200;

/** Devices are often released after their case is closed. What comes later still is another story. */
const AFTERMATH = 7 * DAY;

type Entries = Pick<CaseTimeline, "items" | "incomplete">;

function capped(
  account: string,
  entries: TimelineEntry[],
  kept: "first" | "last",
  noun: string,
): Entries {
  const all = oldestFirst(entries);
  const reason = `Only the ${kept} ${formatCount(MAX_ENTRIES)} ${noun} are listed.`;
  return {
    items: kept === "first" ? all.slice(0, MAX_ENTRIES) : all.slice(-MAX_ENTRIES),
    incomplete: all.length > MAX_ENTRIES ? [{ account, reason }] : [],
  };
}

/** Its titles count the case's own targets, because the stored one counts other accounts' too. */
function toEntry(operation: OperationPart, index: number): OperationEntry {
  const { id, isVisible, reason, state, requestedBy, approvedBy, spec } = operation;
  const steps = operation.steps.map(({ spec, targets }) => ({
    kind: spec.kind,
    title: specTitle(spec, targets.length),
    targets: targets.map(({ label, outcome, sentAt }) => ({
      label,
      outcome,
      sentAt: toIso(sentAt),
    })),
  }));
  const counts = operation.steps.map(({ spec, targets }) => ({
    kind: spec.kind,
    targetCount: targets.length,
  }));
  return {
    type: "operation",
    id: isVisible ? id : String(index),
    timestamp: toIso(operation.requestedAt),
    operation: isVisible ? id : null,
    reason: isVisible ? reason : null,
    title: spec.kind === "contain" ? stepsTitle(counts) : (steps[0]?.title ?? ""),
    state,
    requestedBy,
    approvedBy,
    steps,
  };
}

/** The operations on a case's incidents, devices and addresses, and the actions made outside them. */
export async function responsesTo(
  { db }: Context,
  scope: AccountScope,
  contents: CaseContents,
  { addresses }: CaseResponse,
): Promise<Entries> {
  const { account, incidents, devices, firstAt, closedAt } = contents;
  const operations = await operationsOnRecords(db, scope, account, {
    ids: [...incidents.map(({ id }) => id), ...devices.flatMap(({ id }) => id ?? [])],
    subjects: addresses.map(({ address }) => subjectKey("block", address)),
    period: {
      from: Date.parse(firstAt) - CONTEXT_WINDOW,
      to: closedAt === null ? Number.MAX_SAFE_INTEGER : Date.parse(closedAt) + AFTERMATH,
    },
    limit: MAX_ENTRIES + 1,
  });
  const requested = new Set(
    operations.flatMap(({ steps }) =>
      steps.flatMap(({ targets }) => targets.map(({ actionId }) => actionId)),
    ),
  );
  // A detection is the incident itself, and no response to it.
  const actions = (await caseActions(db, contents))
    .filter(({ id, command }) => !requested.has(id) && command !== "detected")
    .map((action) => ({
      type: "action" as const,
      id: action.id,
      timestamp: action.timestamp,
      action,
    }));
  const rules = await rulesOfOperations(
    db,
    scope,
    operations.map(({ id }) => id),
  );
  const entries = operations.map((one, index) => ({
    ...toEntry(one, index),
    rule: rules.get(one.id),
  }));
  return merged([
    capped(account, entries, "last", "operations"),
    capped(account, actions, "last", "actions outside Parapet"),
  ]);
}

function merged(parts: Entries[], missing: MissingData[] = []): Entries {
  return {
    items: oldestFirst(parts.flatMap(({ items }) => items)),
    incomplete: distinctMissingData([...missing, ...parts.flatMap(({ incomplete }) => incomplete)]),
  };
}

export async function timelineOfCase(context: Context, key: RecordKey): Promise<CaseTimeline> {
  const { db, actor } = context;
  const contents = await readCase(db, key);
  const { account, firstAt, lastAt } = contents;
  const from = Date.parse(firstAt) - CONTEXT_WINDOW;
  const period = { from, to: Date.parse(lastAt) + CONTEXT_WINDOW, limit: MAX_ENTRIES + 1 };
  const deviceIds = contents.devices.flatMap(({ id }) => id ?? []);
  const events = (await eventsOn(db, account, deviceIds, period)).map((event): TimelineEntry => ({
    type: "event",
    id: event.id,
    timestamp: event.timestamp,
    event,
  }));

  const incidentIds = contents.incidents.map(({ id }) => id);
  const incidents = await storedIncidents(context, account, incidentIds);
  // An operation's reason is also a comment on each of its incidents.
  const responses = await responsesTo(
    context,
    actor.scope,
    contents,
    await readResponse(context, contents),
  );
  const reasons = new Set(responses.items.map((item) => item.type === "operation" && item.reason));
  const comments = incidents.flatMap(({ id: incident, comments }) =>
    comments
      .filter(({ text, actionId }) => text !== "" && actionId === null && !reasons.has(text))
      .map(({ id, timestamp, author, postedBy, text }): TimelineEntry => ({
        type: "incidentComment",
        id: `${incident} ${id}`,
        timestamp,
        incident,
        // Anyone at the vendor can sign a comment with another's name.
        author: postedBy ?? author,
        text,
      })),
  );

  const resources = [mirroredIncidents, mirroredActions, mirroredEvents];
  const { parts } = await coverage(context, actor.scope, resources, account);
  const missing = [
    ...missingDataIn(parts).filter(({ before }) => !before || Date.parse(before) > from),
    ...(await missingHistory(context, account, from)),
  ];
  const entries = [
    responses,
    capped(account, events, "first", "events"),
    capped(account, comments, "last", "comments on incidents"),
  ];
  return {
    ...merged(entries, missing),
    unreadComments: incidents.filter(({ hasAllComments }) => !hasAllComments).length,
  };
}
