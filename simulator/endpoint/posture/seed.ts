import { seedEverydayEvents } from "@/simulator/endpoint/events/seed/everyday";
import { seedStoryEvents } from "@/simulator/endpoint/events/seed/stories";
import { seedRisk } from "@/simulator/endpoint/risk/seed";
import { createCatalogue } from "@/simulator/endpoint/software/catalogue";
import { seedInstallations } from "@/simulator/endpoint/software/seed";
import { intrusionStory } from "@/simulator/incidents/seed/intrusion-story";
import { ransomwareStory, seededTelling } from "@/simulator/incidents/seed/ransomware-story";
import type { State } from "@/simulator/state";
import { Random } from "@/simulator/world/random";

/** `now` is the time from which the incidents were seeded, so that events can share their times. */
export function seedPosture({ settings, tenants }: State, now: number): void {
  const catalogue = createCatalogue(new Random(settings.seed ^ 0x50f7), now);
  for (const tenant of tenants) {
    seedInstallations(tenant, catalogue);
    seedRisk(tenant);
    seedEverydayEvents(tenant, now);
  }
  seedStoryEvents(tenants[0], ransomwareStory(seededTelling), now);
  seedStoryEvents(tenants[1], intrusionStory, now);
}
