import type { ReactNode } from "react";
import { DashboardCard } from "@/components/ui/dashboard-card";
import { VendorText } from "@/components/ui/vendor-text";

const definitions = {
  Incidents:
    "Those detected in the period and still kept, by their present severity and assignee. What existed before its account was connected has no clock, and is left out.",
  "Both clocks":
    "They start at detection, and run in the account’s business hours if it has them. The time for which a reopened incident was closed does not count.",
  Acknowledged:
    "The first time that a person assigned it, commented, changed its status or acted, here or at the vendor. A rule does not acknowledge.",
  Closed:
    "By a person, here or at the vendor. What rules closed is counted apart. A bulk close counts once, with its longest time, and so does what it acknowledged.",
  "Median and 90%":
    "Half of the times are no longer than the median, and nine in ten no longer than the 90th percentile. An incident that still waits has no time yet.",
  "Missed a target":
    "Acknowledged or closed late, or still waiting past its target. Each incident counts, once. Targets are set in the account’s profile.",
};

export function Definitions(): ReactNode {
  return (
    <DashboardCard title="What is counted">
      <dl className="grid gap-x-8 gap-y-2.5 @2xl:grid-cols-2 @5xl:grid-cols-3">
        {Object.entries(definitions).map(([term, meaning]) => (
          <div key={term}>
            <dt className="font-medium">{term}</dt>
            <dd className="text-muted">
              <VendorText>{meaning}</VendorText>
            </dd>
          </div>
        ))}
      </dl>
    </DashboardCard>
  );
}
