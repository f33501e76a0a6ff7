import { lowestScore } from "@/lib/model/incidents/incident";
import { shortened } from "@/lib/model/text/words";
import type { Graph, Point } from "./graph";
import { explaining, lineOf, stretchesOf, type End, type Line, type Span } from "./lines";
import { holdsLabel, marksOf, type Mark } from "./marks";
import { rowsOf, type Row } from "./rows";
import { Space, textWidth, type Box } from "./space";
import { timeScale, type Tick } from "./time-scale";

interface Place extends Box {
  /** It is on the left of what it labels, so its text ends there. */
  isBefore: boolean;
}

export interface Label extends Place {
  key: string;
  text: string;
  of: "mark" | "line";
}

export interface Layout {
  height: number;
  rows: Row[];
  /** Row by row, from left to right. */
  marks: Mark[];
  marksByRow: Mark[][];
  /** On each device's lane, from its first incident to its last. */
  stays: Box[];
  lines: Line[];
  labels: Label[];
  ticks: Tick[];
  breaks: Tick[];
}

export interface Frame {
  /** In pixels, and at least 120. */
  width: number;
  rowHeight: number;
  zone: string;
  /** The keys of the folds that are open. */
  opened: ReadonlySet<string>;
}

const labelHeight = 16;
/** Past this many lines, each text is written once. */
const maxRepeatedLabels = 10;

/** The text's own width, and then shorter ones that still say something. */
function widthsFor(text: string): number[] {
  const whole = Math.min(textWidth(text), 280);
  return [whole, ...[240, 200, 170, 140, 110, 80].filter((width) => width < whole)];
}

function placesBesideMark(mark: Box, text: string): Place[] {
  const tops = [mark.top - labelHeight + 5, mark.top + mark.height - 5];
  return widthsFor(text).flatMap((width) =>
    tops.flatMap((top) =>
      [mark.left + mark.width + 1, mark.left - width - 1].map((left) => ({
        left,
        top,
        width,
        height: labelHeight,
        isBefore: left < mark.left,
      })),
    ),
  );
}

function placesBesideLine({ corners }: Line, text: string): Place[] {
  const stretches = stretchesOf(corners).sort(
    (one, other) => other.width + other.height - one.width - one.height,
  );
  const height = labelHeight;
  return widthsFor(text).flatMap((width) =>
    stretches.flatMap((along) =>
      [0.5, 0.25, 0.75, 0, 1].flatMap((share) => {
        if (along.height > along.width) {
          const top = Math.round(along.top + (along.height - height) * share);
          return [along.left - width - 3, along.left + 5].map((left) => ({
            left,
            top,
            width,
            height,
            isBefore: left < along.left,
          }));
        }
        if (along.width < width / 2) return [];
        const left = Math.round(along.left + (along.width - width) * share);
        return [along.top - height - 1, along.top + 3].map((top) => ({
          left,
          top,
          width,
          height,
          isBefore: false,
        }));
      }),
    ),
  );
}

/** Labels go where there is room, the worst incidents' first. One that has none is left out. */
function labelsOf(marks: Mark[], lines: Line[], space: Space): Label[] {
  const labels: Label[] = [];
  const written = new Set<string>();
  function write(label: Omit<Label, keyof Place>, once: string, places: () => Place[]): void {
    const box = written.has(once) ? undefined : space.takeFirst(places());
    if (!box) return;
    labels.push({ ...label, ...box });
    written.add(once);
  }

  const scoreOf = ({ worst }: Mark): number => lowestScore[worst.incident.severity];
  for (const mark of marks
    .filter((one) => !holdsLabel(one))
    .sort((one, other) => scoreOf(other) - scoreOf(one))) {
    const text = shortened(mark.worst.incident.summary, 80);
    write({ key: `mark ${mark.key}`, text, of: "mark" }, `mark ${mark.row} ${text}`, () =>
      placesBesideMark(mark, text),
    );
  }
  for (const line of lines) {
    const text = shortened(line.link.label, 80);
    const once = `line ${lines.length > maxRepeatedLabels ? text : line.key}`;
    write({ key: `line ${line.key}`, text, of: "line" }, once, () => placesBesideLine(line, text));
  }
  return labels;
}

function staysOf(row: Row, marks: Mark[]): Box[] {
  if (row.type === "fold" || row.lanes[0].kind === "none") return [];
  return marks.slice(1).map((to, index) => {
    const from = marks[index] ?? to;
    const left = from.left + from.width;
    return { left, top: to.top + to.height / 2 - 1, width: to.left - left, height: 2 };
  });
}

/** Where everything is drawn. It does not depend on the lanes' states, so their changes move nothing. */
export function layOut(graph: Graph, { width, rowHeight, zone, opened }: Frame): Layout {
  const rows = rowsOf(graph.lanes, opened);
  const height = rows.length * rowHeight;
  const times = graph.points.flatMap(({ incident, time }) => (incident.timestamp ? time : []));
  const { xOf, ticks, breaks } = timeScale(times, width, zone);

  // The lanes of an open fold come after it, and so take their incidents from it.
  const rowOfLane = new Map(rows.flatMap(({ lanes }, row) => lanes.map(({ key }) => [key, row])));
  const pointsByRow = rows.map((): Point[] => []);
  for (const point of graph.points) pointsByRow[rowOfLane.get(point.lane) ?? -1]?.push(point);
  const marksByRow = pointsByRow.map((points, row) =>
    marksOf(points, { row, y: (row + 0.5) * rowHeight, width, xOf }),
  );
  const marks = marksByRow.flat();
  const stays = rows.flatMap((row, index) => staysOf(row, marksByRow[index] ?? []));

  const ends = new Map(
    marks.flatMap((mark) =>
      mark.points.map(({ incident, time }): [string, End] => {
        const isBar = mark.width > 2 * mark.height;
        const onBar = Math.max(mark.left + 10, Math.min(xOf(time), mark.left + mark.width - 10));
        return [incident.id, { ...mark, x: isBar ? onBar : mark.left + mark.width / 2 }];
      }),
    ),
  );
  const spans = graph.links.flatMap((link): Span[] => {
    const from = ends.get(link.from);
    const to = link.type === "shared" ? ends.get(link.to) : undefined;
    const toRow = link.type === "shared" ? to?.row : rowOfLane.get(link.to);
    return from && toRow !== undefined ? [{ link, from, to, toRow }] : [];
  });
  const around = { marks: new Space(width, height), lines: new Space(width, height), rowHeight };
  for (const mark of marks) around.marks.take(mark);
  for (const stay of stays) around.lines.take(stay);
  const lines = explaining(spans, rows.length).map((span) => lineOf(span, around));

  const space = new Space(width, height);
  // A crowd has a tick below it for each incident.
  const ticked = marks.map((mark) => ({
    ...mark,
    height: mark.height + (mark.points.length > 1 ? 6 : 0),
  }));
  const drawn = [...ticked, ...stays, ...lines.flatMap(({ corners }) => stretchesOf(corners))];
  for (const box of drawn) space.take(box);
  return {
    height,
    rows,
    marks,
    marksByRow,
    stays,
    lines,
    labels: labelsOf(marks, lines, space),
    ticks,
    breaks,
  };
}
