import { deviceLabels } from "@/lib/model/devices/device";
import { eventActionLabels, eventTitle, type SecurityEvent } from "@/lib/model/events/event";
import { severityLabels, statusLabelOf, type Incident } from "@/lib/model/incidents/incident";
import {
  contextNotes,
  countedLists,
  factorsInWords,
  forgotTokenWords,
  hasNothingToLookUp,
  omittedInWords,
  protectionIssues,
  tallyWords,
  unmatchedEventsInWords,
  type CountedList,
  type DeviceContext,
  type IncidentContext,
  type IndicatorContext,
  type Tally,
  type UserContext,
} from "@/lib/model/investigation/incident-context";
import type { Freshness } from "@/lib/model/lists/list";
import { mergedFreshness } from "@/lib/model/overview/figures";
import { searchPath } from "@/lib/model/record-paths";
import { riskLabels } from "@/lib/model/risk/risk";
import { humanize, labelOf } from "@/lib/model/text/words";
import {
  code,
  dotted,
  fact,
  line,
  timeIn,
  type Line,
  type Setting,
} from "@/lib/model/reports/report";

/** `home` is the incident's account, the only one that a report may mention. */
type Place = Setting & { home: string };

function counts(place: Place, label: string, tally: Tally, list: CountedList, more: Line[]): Line {
  const { total, search } = tally;
  const text = tallyWords(tally, list);
  const link = search && place.origin + searchPath(list.page, search.q, place.home);
  return { label, spans: [total > 0 && link ? { link, text } : text], more };
}

function freshnessLines(place: Place, ...readings: Freshness[]): Line[] {
  const { asOf, incomplete } = mergedFreshness(readings);
  return [
    ...incomplete.flatMap(({ account, reason }) =>
      fact("Incomplete", place.accountName(account), reason),
    ),
    ...fact("Read", asOf && `${timeIn(place, asOf)} or later`),
  ];
}

function eventLine(place: Place, event: SecurityEvent): Line {
  const action = labelOf(eventActionLabels, event.action);
  return line(timeIn(place, event.timestamp), code(eventTitle(event)), action);
}

function incidentLine(place: Place, incident: Incident): Line {
  return line(
    timeIn(place, incident.timestamp),
    incident.summary,
    code(incident.hosts[0]),
    `${severityLabels[incident.severity]}, ${statusLabelOf(incident).toLowerCase()}`,
  );
}

function deviceLine(place: Place, found: DeviceContext): Line {
  const {
    device,
    match,
    state,
    risk,
    criticalPatches,
    exploitedPatches,
    ransomwarePatches,
    events,
  } = found;
  const byRansomware =
    ransomwarePatches.total > 0
      ? [line(tallyWords(ransomwarePatches, countedLists.ransomwarePatches))]
      : [];
  const patches = criticalPatches.items.map(({ name }) => line(name));
  const nearby = events.items.map((event) => eventLine(place, event));
  return {
    label: "Device",
    spans: dotted(code(device.hostName), match === "name" && contextNotes.likelyDevice),
    more: [
      ...fact("Isolation", labelOf(deviceLabels.isolation, device.isolation)),
      ...fact("Last seen", device.lastSeen === null ? "Never" : timeIn(place, device.lastSeen)),
      ...fact(
        "Protection",
        labelOf(deviceLabels.state, device.protection),
        protectionIssues(found),
      ),
      ...fact("Risk", labelOf(riskLabels, device.risk), factorsInWords(found)),
      counts(place, "Patches", criticalPatches, countedLists.criticalPatches, patches),
      counts(place, "Exploited", exploitedPatches, countedLists.exploitedPatches, byRansomware),
      counts(place, "Within an hour", events, countedLists.events, nearby),
      ...freshnessLines(place, state, risk, criticalPatches, events),
    ],
  };
}

function userLine(place: Place, { name, otherIncidents, forgotToken }: UserContext): Line {
  const access = forgotToken
    ? `${forgotTokenWords(forgotToken)} ${timeIn(place, forgotToken.until)}, by Parapet’s ledger`
    : `${contextNotes.noGrant}. ${contextNotes.ledgerOnly}`;
  const latest = otherIncidents.items.map((incident) => incidentLine(place, incident));
  return {
    label: "User",
    spans: [{ code: name }],
    more: [
      ...fact("Forgot token", access),
      counts(place, "Named in", otherIncidents, countedLists.otherIncidents, latest),
      ...freshnessLines(place, otherIncidents),
    ],
  };
}

function indicatorLine(place: Place, found: IndicatorContext): Line {
  const { kind, value, twins, incidents, devices, events } = found;
  const latest = incidents.items.map((incident) => incidentLine(place, incident));
  const others = devices.items.map((device) =>
    line(code(device.hostName), labelOf(deviceLabels.isolation, device.isolation)),
  );
  return {
    label: humanize(kind),
    spans: [{ code: value }],
    more: [
      ...twins.flatMap((twin) => fact("Also covers", code(twin))),
      counts(place, "Seen in, counting this one", incidents, countedLists.incidents, latest),
      counts(place, "Seen on", devices, countedLists.devices, others),
      counts(place, "Recorded in", events, countedLists.events, []),
      ...freshnessLines(place, devices),
    ],
  };
}

function ownEventLines(place: Place, named: IncidentContext["namedEvents"]): Line[] {
  const { items, unmatched } = named;
  const more = [
    ...items.map((event) => eventLine(place, event)),
    ...(unmatched.length > 0
      ? [line(unmatchedEventsInWords(unmatched)), ...freshnessLines(place, named)]
      : []),
  ];
  return more.length === 0 ? [] : [{ label: "Its own events", spans: [], more }];
}

export function contextLines(setting: Setting, home: string, context: IncidentContext): Line[] {
  if (hasNothingToLookUp(context)) return [line(contextNotes.nothing)];
  const place = { ...setting, home };
  const { devices, unmatchedEndpoints, users, indicatorsInAccount, namedEvents, omitted } = context;
  return [
    ...devices.map((found) => deviceLine(place, found)),
    ...unmatchedEndpoints.names.map((name) => ({
      label: "Device",
      spans: dotted(code(name), contextNotes.noDevice),
      more: freshnessLines(place, unmatchedEndpoints),
    })),
    ...users.map((found) => userLine(place, found)),
    ...indicatorsInAccount.map((found) => indicatorLine(place, found)),
    ...ownEventLines(place, namedEvents),
    ...(omitted.length > 0 ? [line(omittedInWords(omitted))] : []),
  ];
}
