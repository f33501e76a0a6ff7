import { memo, type ReactNode } from "react";
import { totalOf, type Bucket } from "@/lib/client/histogram";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { formatPeriod } from "@/lib/model/time/time-format";
import type { Part } from "./breakdown";

interface Props {
  caption: string;
  buckets: Bucket[];
  parts: Part[];
}

/** The histogram for a screen reader, without its empty periods. */
export const HistogramTable = memo(function HistogramTable({
  caption,
  buckets,
  parts,
}: Props): ReactNode {
  const zone = useTimeZone();
  return (
    <div className="sr-only">
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            <th scope="col">Period</th>
            {parts.map(({ value, label }) => (
              <th key={value} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {buckets
            .filter((bucket) => totalOf(bucket) > 0)
            .map(({ from, to, counts }) => (
              <tr key={from}>
                <th scope="row">{formatPeriod(Date.parse(from), Date.parse(to), zone)}</th>
                {parts.map(({ value }) => (
                  <td key={value}>{counts[value] ?? 0}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
});
