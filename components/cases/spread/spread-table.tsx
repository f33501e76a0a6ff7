import { memo, type ReactNode } from "react";
import { severityLabels } from "@/lib/model/incidents/incident";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatExact } from "@/lib/model/time/time-format";
import type { Graph, Point } from "./graph";
import { reasonsOf } from "./incident-mark";
import { laneFacts, stateLook } from "./lane-words";

function sentenceOf(point: Point, zone: string): string {
  const { timestamp, severity, summary } = point.incident;
  const time = timestamp ? formatExact(point.time, zone) : "no time given";
  return [
    `${point.number}: ${summary}, ${severityLabels[severity]}, ${time}`,
    ...reasonsOf(point),
  ].join(". ");
}

/** The picture for a screen reader, with nothing folded. */
export const SpreadTable = memo(function SpreadTable({
  graph,
  zone,
}: {
  graph: Graph;
  zone: string;
}): ReactNode {
  const numbers = new Map(graph.points.map(({ incident, number }) => [incident.id, number]));
  const lines = new Map(graph.lanes.map(({ key }) => [key, new Set<string>()]));
  for (const point of graph.points) lines.get(point.lane)?.add(sentenceOf(point, zone));
  const laneOf = new Map(graph.points.map(({ incident, lane }) => [incident.id, lane]));
  for (const { type, from, to, label } of graph.links) {
    const number = numbers.get(from);
    if (type !== "shared" && number && laneOf.get(from) !== to)
      lines.get(to)?.add(`${number}: ${label}`);
  }
  return (
    <div className="sr-only">
      <table>
        <caption>Devices and outside addresses, with their incidents</caption>
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">Kind and user</th>
            <th scope="col">State</th>
            <th scope="col">Incidents</th>
          </tr>
        </thead>
        <tbody>
          {graph.lanes.map((lane) => (
            <tr key={lane.key}>
              <th scope="row">{reveal(lane.name)}</th>
              <td>{reveal(laneFacts(lane) + (lane.isFirst ? " · seen first" : ""))}</td>
              <td>{stateLook(lane)?.text ?? "None"}</td>
              <td>{reveal([...(lines.get(lane.key) ?? [])].join(". "))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
