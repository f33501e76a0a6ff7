import { loginOf, malwareOn } from "@/simulator/endpoint/tasks/results";
import { runStatus } from "@/simulator/endpoint/tasks/records";
import type { Fields } from "@/simulator/incidents/records";
import {
  ransomwareStory,
  seededTelling,
  type Telling,
} from "@/simulator/incidents/seed/ransomware-story";
import type { State, Tenant } from "@/simulator/state";

const [infectedEvery, failingEvery] = [70, 55];

/** What a scan of this device finds of the story. */
export function ransomwareOn(device: Fields, telling: Telling): Fields[] {
  const { invoice } = telling;
  const paths = ransomwareStory(telling)
    .filter(({ host }) => host === device.host_name)
    // Where the story names only the programs that it abused, the invoice is what is left to find.
    .map(({ threat: { path } }) =>
      path?.endsWith(`inv_${invoice}.exe`)
        ? path
        : `C:\\Users\\{login}\\Downloads\\Invoice ${invoice}.docx`,
    );
  return [...new Set(paths)].map((path) => ({
    malware_category: 1,
    path: path.replace("{login}", loginOf(device)),
    number_of_occurrences: 1,
  }));
}

/** How a new scan ends on each seeded device. */
export function seedOutcomes({ tasks: { random }, tenants }: State, tenant: Tenant): void {
  // The hosts of the attack stories come first, and find nothing that is not in their story.
  const named = tenant.fleet.hosts.length - tenant.fleet.bystanders.length;
  [...tenant.devices.values()].forEach((device, index) => {
    if (index < named) {
      const findings = tenant === tenants[0] ? ransomwareOn(device.members, seededTelling) : [];
      device.scanOutcome = { status: runStatus.succeeded, findings };
    } else if (index % infectedEvery === 20) {
      const findings = malwareOn(random, device.members, random.integer(1, 3));
      device.scanOutcome = { status: runStatus.succeeded, findings };
    } else if (index % failingEvery === 23) {
      device.scanOutcome = { status: runStatus.failed, findings: [] };
    }
  });
}
