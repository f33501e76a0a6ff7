import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import { Missing, Untrusted } from "@/components/ui/untrusted";
import type { GroupRow } from "@/lib/client/stable-groups";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatCount } from "@/lib/model/text/words";
import { breakdownOf, PartCounts } from "./breakdown";
import type { GridColumn, GridDefinition } from "./grid-definition";

const quiet = (content: ReactNode): ReactNode => <span className="text-muted">{content}</span>;

export function groupColumns<Item>(
  definition: GridDefinition<Item>,
  by: string,
): Record<string, GridColumn<GroupRow>> {
  const field = definition.route.list.fields[by]?.label ?? by;
  const { label, parts } = breakdownOf(definition);
  return {
    group: {
      label: field,
      width: 150,
      grows: true,
      cell: ({ label }) =>
        label === null ? (
          quiet(`No ${field.toLowerCase()}`)
        ) : (
          <span className="font-medium" title={reveal(label.slice(0, 500))}>
            <Untrusted>{label}</Untrusted>
          </span>
        ),
    },
    count: { label: "Count", width: 72, cell: ({ count }) => formatCount(count) },
    breakdown: {
      label,
      width: 360,
      shownFrom: 740,
      cell: ({ counts }) =>
        Object.keys(counts).length === 0 ? (
          <Missing />
        ) : (
          quiet(<PartCounts parts={parts} counts={counts} />)
        ),
    },
    latest: {
      label: "Latest",
      width: 88,
      cell: ({ latest }) => quiet(<Time value={latest} as="ago" />),
    },
  };
}
