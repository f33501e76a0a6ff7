import { clsx } from "clsx";
import { useMemo, useRef, useState, type ReactNode } from "react";
import { useWidth } from "@/components/ui/use-width";
import { severity, severityLabels } from "@/lib/model/incidents/incident";
import { formatExact, formatPeriod } from "@/lib/model/time/time-format";
import { Backdrop, dashes, hasArrow } from "./backdrop";
import type { Graph } from "./graph";
import { IncidentMark, severityColours } from "./incident-mark";
import { layOut, type Layout } from "./layout";
import { lanePath, RowHeader } from "./row-header";
import { maxRows } from "./rows";
import { SpreadTable } from "./spread-table";
import { useStops } from "./use-stops";

const wide = { headerWidth: 324, rowHeight: 48 };
const narrow = { headerWidth: 132, rowHeight: 68 };

/** Explains only what is drawn. */
function Legend({ layout: { marks, lines, stays } }: { layout: Layout }): ReactNode {
  const severities = severity.options.filter((one) =>
    marks.some(({ worst }) => worst.incident.severity === one),
  );
  const strokes = [
    { text: "Same device", path: "M0 5H20M0 6H20", isDrawn: stays.length > 0 },
    {
      text: "One names the other",
      path: "M0 5H16a1.5 1.5 0 1 1 0 .1",
      isDrawn: lines.some((line) => line.link.type !== "shared" && !hasArrow(line)),
    },
    { text: "Connection", path: "M0 5H19l-5 -2.5v5l5 -2.5", isDrawn: lines.some(hasArrow) },
    {
      text: "Shared evidence",
      path: "M0 5H20",
      dashes,
      isDrawn: lines.some(({ link }) => link.type === "shared"),
    },
  ];
  return (
    <ul
      aria-hidden
      className="flex flex-wrap justify-end gap-x-3.5 gap-y-0.5 text-small text-muted *:flex *:items-center *:gap-1.5"
    >
      {severities.map((one) => (
        <li key={one}>
          <span className={clsx("size-2.5 rounded-full", severityColours[one])} />
          {severityLabels[one]}
        </li>
      ))}
      {strokes
        .filter(({ isDrawn }) => isDrawn)
        .map((stroke) => (
          <li key={stroke.text}>
            <svg width={20} height={10} className="fill-muted stroke-muted" strokeWidth={1.25}>
              <path d={stroke.path} strokeDasharray={stroke.dashes} />
            </svg>
            {stroke.text}
          </li>
        ))}
    </ul>
  );
}

function periodOf({ points }: Graph, zone: string): string {
  const timed = points.filter(({ incident }) => incident.timestamp !== null);
  const [first, last] = [timed.at(0), timed.at(-1)];
  if (!first || !last) return "No times given";
  return first.time === last.time
    ? formatExact(first.time, zone)
    : formatPeriod(first.time, last.time, zone);
}

interface Props {
  graph: Graph;
  account: string;
  zone: string;
}

function Plot({ graph, account, zone, room }: Props & { room: number }): ReactNode {
  const isWide = room >= 720;
  const { headerWidth, rowHeight } = isWide ? wide : narrow;
  const width = Math.max(120, room - headerWidth);
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const layout = useMemo(
    () => layOut(graph, { width, rowHeight, zone, opened }),
    [graph, width, rowHeight, zone, opened],
  );
  const rows = layout.rows.map((row, index) => ({ row, marks: layout.marksByRow[index] ?? [] }));
  const stopOf = useStops(
    rows.flatMap(({ row, marks }, index) => [
      ...(row.type === "fold" || lanePath(row.lanes[0], account)
        ? [{ key: row.key, row: index, x: -1 }]
        : []),
      ...marks.map(({ key, left }) => ({ key: `mark ${key}`, row: index, x: left })),
    ]),
  );

  function toggle(key: string): void {
    const next = new Set(opened);
    if (!next.delete(key)) next.add(key);
    setOpened(next);
  }

  return (
    <>
      <div
        role="group"
        aria-label="Lanes and incidents. The arrow keys move between them"
        data-wide={isWide || undefined}
        className="group relative"
      >
        <Backdrop layout={layout} width={width} rowHeight={rowHeight} />
        {rows.map(({ row, marks }) => (
          <div key={row.key} className="flex" style={{ height: rowHeight }}>
            <div
              className={clsx(
                "grid min-w-0 flex-1 content-center items-center justify-items-start",
                isWide ? "grid-cols-[minmax(0,1fr)_auto] gap-x-2 pr-5" : "grid-cols-1 pr-1",
                row.type === "lane" && row.isNested && "border-l-2 pl-2.5",
              )}
            >
              <RowHeader
                row={row}
                account={account}
                stop={stopOf(row.key)}
                onToggle={() => toggle(row.key)}
              />
            </div>
            <div className="relative shrink-0" style={{ width }}>
              {marks.map((mark) => (
                <IncidentMark
                  key={mark.key}
                  mark={mark}
                  account={account}
                  stop={stopOf(`mark ${mark.key}`)}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
      {/* It stays in view below a long fold that is open. */}
      <div className="sticky bottom-0 flex flex-wrap-reverse justify-between bg-raised py-1 text-small text-muted">
        <p>{periodOf(graph, zone)}</p>
        <div
          aria-hidden
          className="relative ml-auto h-4 *:absolute *:text-center *:whitespace-nowrap"
          style={{ width }}
        >
          {[...layout.ticks, ...layout.breaks].map(({ x, text, left, width: size }) => (
            <span key={x} style={{ left, width: size }}>
              {text}
            </span>
          ))}
        </div>
      </div>
      <Legend layout={layout} />
    </>
  );
}

export function SpreadPicture(props: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const room = Math.floor(useWidth(frame));
  return (
    <div ref={frame} className="relative">
      {room > 0 ? (
        <Plot {...props} room={room} />
      ) : (
        <Placeholder laneCount={props.graph.lanes.length} />
      )}
      <SpreadTable graph={props.graph} zone={props.zone} />
    </div>
  );
}

/** Takes about the picture's room, so that little moves when it is drawn. */
function Placeholder({ laneCount }: { laneCount: number }): ReactNode {
  return <div aria-busy style={{ height: Math.min(laneCount, maxRows) * wide.rowHeight + 40 }} />;
}
