import type { ReactNode } from "react";
import { JobDevices } from "@/components/tasks/job-devices";

export const metadata = { title: "Job" };

export default function Page(): ReactNode {
  return <JobDevices />;
}
