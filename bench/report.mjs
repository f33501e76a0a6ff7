import { round, rows } from "./rows.mjs";

/** Near its limit a figure gets one more digit, or a miss could print as the limit itself. */
const against = (value, most) =>
  Math.abs(value - most) < most / 10 ? Number(value.toPrecision(3)) : round(value);

const table = (lines) =>
  [lines[0], lines[0].map(() => "---"), ...lines.slice(1)]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

function verdict([name, measured, value, unit, most]) {
  const judged = `${against(value, most)} ${unit}`;
  const target = value <= most ? "holds" : "**missed**";
  return measured ? [name, measured, judged, most, target] : [name, judged, "", most, target];
}

/** Markdown, as docs/performance.md holds it. The other columns are what `judged` is compared with. */
export function report(size, { judged, usual, postgres, previous }) {
  const steps = Object.keys(judged.results).filter((step) => judged.results[step]);
  const verdicts = steps.flatMap((step) =>
    rows[step].targets(judged.results[step], judged.empty, {
      usual: usual?.results[step],
      postgres: postgres?.results[step],
      previous: previous?.results[step],
    }),
  );
  const columns = [usual, judged, postgres, previous].filter(Boolean);
  const figures = steps.flatMap((step) => {
    const cellsOf = ({ results, empty }) =>
      results[step] ? rows[step].figures(results[step], empty) : {};
    return Object.keys(cellsOf(judged)).map((name) => [
      name,
      ...columns.map((column) => cellsOf(column)[name] ?? ""),
    ]);
  });
  return [
    table([
      [`At the ${size} size`, "Measured", "Compared", "At most", "Target"],
      ...verdicts.filter(Boolean).map(verdict),
    ]),
    table([
      ["Median, 95th percentile (× an empty request)", ...columns.map(({ heading }) => heading)],
      ...figures,
    ]),
  ].join("\n\n");
}
