import { clsx } from "clsx";
import { memo, useId, type ReactNode } from "react";
import { Untrusted } from "@/components/ui/untrusted";
import type { Layout } from "./layout";
import type { Corner, Line } from "./lines";

const radius = 14;
export const dashes = "4 3";

function pathOf(corners: Corner[]): string {
  return corners
    .map((at, index) => {
      const [before, after] = [corners[index - 1], corners[index + 1]];
      if (!before || !after) return `${before ? "L" : "M"}${at.x} ${at.y}`;
      const towards = ({ x, y }: Corner): string => {
        const share = Math.min(0.5, radius / Math.hypot(x - at.x, y - at.y));
        return `${at.x + (x - at.x) * share} ${at.y + (y - at.y) * share}`;
      };
      return `L${towards(before)}Q${at.x} ${at.y} ${towards(after)}`;
    })
    .join("");
}

export function hasArrow({ link }: Line): boolean {
  return link.type === "contact" && link.addressIs !== null;
}

/** A line that leads to a lane, and has no arrow, ends in a dot. */
function LinkLine({ line, arrow }: { line: Line; arrow: string }): ReactNode {
  const { link, corners } = line;
  const end = corners.at(-1);
  return (
    <>
      <path
        d={pathOf(corners)}
        fill="none"
        strokeDasharray={link.type === "shared" ? dashes : undefined}
        markerEnd={hasArrow(line) ? `url(#${arrow})` : undefined}
      />
      {link.type !== "shared" && !hasArrow(line) && <circle cx={end?.x} cy={end?.y} r={2.5} />}
    </>
  );
}

interface Props {
  layout: Layout;
  width: number;
  rowHeight: number;
}

/** All of the picture that cannot be pressed: lanes, the grid of time, links and labels. */
export const Backdrop = memo(function Backdrop({ layout, width, rowHeight }: Props): ReactNode {
  const { height, rows, marks, stays, lines, labels, ticks, breaks } = layout;
  const arrow = useId();
  return (
    <div
      aria-hidden
      className="pointer-events-none absolute top-0 right-0"
      style={{ width, height }}
    >
      <svg width={width} height={height}>
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" className="fill-muted" />
        </marker>
        <g className="stroke-line" shapeRendering="crispEdges">
          {ticks.map(({ x }) => (
            <path key={x} d={`M${x} 0V${height}`} opacity={0.5} />
          ))}
          {rows.map(
            (row, index) =>
              !(row.type === "fold" && row.isOpen) && (
                <path
                  key={row.key}
                  d={`M0 ${(index + 0.5) * rowHeight}H${width}`}
                  strokeWidth={row.type === "fold" ? 5 : 1}
                />
              ),
          )}
        </g>
        {breaks.map(({ x }) => (
          <g key={x}>
            <rect x={x - 5} width={10} height={height} className="fill-raised" />
            <path
              d={`M${x - 5} 0V${height}M${x + 5} 0V${height}`}
              strokeDasharray="1 4"
              className="stroke-edge"
            />
          </g>
        ))}
        <g className="fill-edge">
          {stays.map(({ left, top, ...size }) => (
            <rect key={`${left} ${top}`} x={left} y={top} {...size} />
          ))}
        </g>
        <path
          className="stroke-edge"
          d={marks
            .filter(({ points }) => points.length > 1)
            .flatMap(({ times, top, height }) =>
              times.map((x) => `M${x + 0.5} ${top + height + 2}v4`),
            )
            .join("")}
        />
        <g className="fill-muted stroke-muted" strokeWidth={1.25}>
          {lines.map((line) => (
            <LinkLine key={line.key} line={line} arrow={arrow} />
          ))}
        </g>
      </svg>
      {labels.map(({ key, text, of, isBefore, ...box }) => (
        <span
          key={key}
          style={box}
          className={clsx(
            "absolute truncate text-small",
            of === "line" && "text-muted",
            isBefore && "text-right",
          )}
        >
          <Untrusted>{text}</Untrusted>
        </span>
      ))}
    </div>
  );
});
