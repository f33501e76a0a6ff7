import { z } from "zod";
import type { Report } from "@/lib/model/cases/observations";
import {
  severity,
  severityOfScore,
  type OwnField,
  type Entity,
  type IncidentDetail,
  type MirroredIncident,
  type ThreatField,
  type UpstreamIncident,
} from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { MAX_INDICATOR_LENGTH, possibleIndicators } from "@/lib/model/search/indicators";
import { shortened } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";
import * as lenient from "@/lib/upstream/lenient";
import { readRecord } from "@/lib/upstream/pages";
import { readAction } from "./read-action";
import { readComments } from "./read-comments";
import { readStatus } from "./statuses";
import { kindOf, readThreatDetails } from "./threat-details";

const { text, time, anyList, readEach } = lenient;

const wireCommand = z.object({ command: z.string(), parameters: lenient.optionalFields });

const wireEntity = z.object({
  type: text,
  name: text,
  actionPerformed: wireCommand.nullable().catch(null),
  recommendedActions: anyList,
  threatDetails: z.unknown().optional(),
});

const wireIncident = z.object({
  category: text,
  type: text,
  timestamp: time,
  lastUpdateTime: time,
  threatScore: lenient.integer,
  severity: text,
  summary: text,
  description: text,
  rule: text,
  remediated: lenient.flag,
  occurrences: lenient.integer,
  status: text,
  user: text,
  updatedBy: text,
  entities: lenient.optionalFields,
  threatDetails: z.unknown().optional(),
  threatMetadata: lenient.texts,
  events: lenient.texts,
  comments: anyList,
  actions: anyList,
});

function readEntity(id: string, record: unknown): Entity | undefined {
  const wire = wireEntity.safeParse(record).data;
  if (!wire) return undefined;
  const threatDetails = readThreatDetails(wire.threatDetails);
  return {
    id,
    type: wire.type?.toLowerCase() === "endpoint" ? "endpoint" : "appliance",
    ...(wire.type !== null && { reportedType: shortened(wire.type, 40) }),
    name: wire.name ?? valuesOf(threatDetails, "host")[0] ?? null,
    device: null,
    actionPerformed: wire.actionPerformed,
    recommendedActions: readEach(wire.recommendedActions, (one) => wireCommand.safeParse(one).data)
      .items,
    threatDetails,
  };
}

function valuesOf(
  fields: readonly Omit<ThreatField, "label">[],
  kind: ThreatField["kind"],
): string[] {
  return [...new Set(fields.filter((field) => field.kind === kind).map(({ value }) => value))];
}

interface Reading {
  wire: z.infer<typeof wireIncident>;
  incident: UpstreamIncident;
  entities: Entity[];
  threatDetails: ThreatField[];
}

function read(key: RecordKey, raw: lenient.Fields): Reading {
  const wire = wireIncident.parse(raw);
  const entities = Object.entries(wire.entities).flatMap(([id, one]) => readEntity(id, one) ?? []);
  const threatDetails = readThreatDetails(wire.threatDetails);
  const named = [...entities.flatMap(({ name }) => name ?? []), ...valuesOf(threatDetails, "host")];
  const byScore = severityOfScore(wire.threatScore ?? 0);
  const byWord = severity.safeParse(wire.severity?.toLowerCase()).data ?? "unknown";
  const incident = {
    account: key.account,
    id: key.id,
    timestamp: toIso(wire.timestamp),
    lastUpdateTime: toIso(wire.lastUpdateTime),
    threatScore: wire.threatScore,
    severity: byScore === "unknown" ? byWord : byScore,
    category: wire.category,
    type: wire.type,
    rule: wire.rule,
    status: readStatus(wire.status ?? "unknown"),
    summary: wire.summary ?? wire.description ?? wire.type ?? "Incident with no summary",
    remediated: wire.remediated,
    occurrences: wire.occurrences,
    hosts: [...new Set(named)],
    user: wire.user,
  };
  return { wire, incident, entities, threatDetails };
}

/** A row is read for every page of a list. The whole text is in the incident's detail. */
const MAX_LISTED_LENGTH = 1_000;
const MAX_SEARCHED_LENGTH = 20_000;

/** For a very long text: its beginning, plus every indicator in the rest. */
function searched(value: string): string[] {
  if (value.length <= MAX_SEARCHED_LENGTH) return [value];
  const rest = value.slice(MAX_SEARCHED_LENGTH - MAX_INDICATOR_LENGTH);
  return [value.slice(0, MAX_SEARCHED_LENGTH), ...possibleIndicators(rest)];
}

const listed = (value: string): string => shortened(value, MAX_LISTED_LENGTH);

/** What the mirror lists and searches. It never fails: any field may be missing or wrong. */
export function readIncident(key: RecordKey, raw: lenient.Fields): MirroredIncident {
  const { wire, incident, entities, threatDetails } = read(key, raw);
  const commands = entities.flatMap((entity) => [
    entity.actionPerformed,
    entity.recommendedActions,
  ]);
  const fields = [
    ...threatDetails,
    ...entities.flatMap((entity) => entity.threatDetails),
    ...commands.flat().flatMap((command) => readThreatDetails(command?.parameters)),
    ...wire.threatMetadata.map((value) => ({ value, kind: kindOf("", value) })),
  ];
  const endpoints = entities.filter(({ type }) => type === "endpoint");
  return {
    ...incident,
    status: listed(incident.status),
    summary: listed(incident.summary),
    category: incident.category && listed(incident.category),
    type: incident.type && listed(incident.type),
    rule: incident.rule && listed(incident.rule),
    user: incident.user && listed(incident.user),
    hosts: incident.hosts.map(listed),
    deviceIds: endpoints.map(({ id }) => id),
    unnamedDeviceIds: endpoints.filter(({ name }) => name === null).map(({ id }) => id),
    users: [...new Set([wire.user ?? [], valuesOf(fields, "user")].flat())].map(listed),
    hashes: valuesOf(fields, "hash"),
    addresses: valuesOf(fields, "address"),
    otherText: [
      incident.summary.length > MAX_LISTED_LENGTH ? incident.summary : "",
      wire.description ?? "",
      ...entities.map(({ id }) => id),
      ...fields.map(({ value }) => value),
    ].flatMap(searched),
  };
}

/** What can tie it to other incidents. */
export function readReport(key: RecordKey, raw: lenient.Fields): Report {
  const { wire, entities, threatDetails } = read(key, raw);
  const prose = [wire.summary ?? [], wire.description ?? []].flat();
  return { prose, user: wire.user, entities, threatDetails, searchTokens: wire.threatMetadata };
}

export type UpstreamDetail = Omit<
  IncidentDetail,
  "history" | "watchlists" | "liftedBlocks" | OwnField | "stale" | "staleReason" | "readAt"
>;

export function readIncidentDetail(
  key: RecordKey,
  raw: lenient.Fields,
  accessId: string,
): UpstreamDetail {
  const { wire, incident, entities, threatDetails } = read(key, raw);
  const comments = readComments(wire.comments, accessId);
  const actions = readEach(wire.actions, (record) => readRecord(record));
  const unreadableEntities = Object.keys(wire.entities).length - entities.length;
  return {
    ...incident,
    description: wire.description,
    updatedBy: wire.updatedBy,
    entities,
    threatDetails,
    events: wire.events,
    comments: comments.items,
    actions: actions.items.map(({ id, raw }) =>
      readAction({ account: key.account, id }, { incidentId: key.id, ...raw }),
    ),
    unreadable: unreadableEntities + comments.unreadable + actions.unreadable,
    raw,
  };
}
