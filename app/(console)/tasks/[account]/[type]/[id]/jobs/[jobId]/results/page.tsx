import type { ReactNode } from "react";
import { JobResults } from "@/components/tasks/job-results";

export const metadata = { title: "Job results" };

export default function Page(): ReactNode {
  return <JobResults />;
}
