import { counted } from "@/lib/model/text/words";
import { backUp } from "@/lib/server/backup/backup";
import { restore } from "@/lib/server/backup/restore";
import { readSettings } from "@/lib/server/core/settings";
import { mirroredResources } from "@/lib/server/start/resources";
import { readEnvironment, systemUser } from "./environment";

export async function backup(file: string): Promise<void> {
  const settings = readSettings(readEnvironment());
  const rows = await backUp(settings, file, Date.now());
  const secret = settings.secret ? "PARAPET_SECRET" : `the file "secret" in ${settings.dataDir}`;
  console.log(
    `Wrote ${counted(rows, "row")} to ${file}.\nIt does not hold the secret: keep ${secret} as well, and apart from it.`,
  );
}

export async function restoreBackup(
  file: string,
  { keepTokens = false }: { keepTokens?: boolean },
): Promise<void> {
  const settings = readSettings(readEnvironment());
  const {
    rows,
    createdAt,
    stoppedOperations,
    heldReleases,
    suspendedTokens,
    rulesPaused,
    sameSecret,
  } = await restore(settings, file, {
    now: Date.now(),
    by: systemUser(),
    keepTokens,
    resources: mirroredResources,
  });
  console.log(`Restored ${counted(rows, "row")}, as they were at ${createdAt}.`);
  console.log(
    `Stopped ${counted(stoppedOperations, "unfinished operation")}, and turned ${counted(heldReleases, "timed release")} into reminders.`,
  );
  if (rulesPaused) console.log("All rules are paused. An admin resumes them under Rules.");
  if (suspendedTokens > 0) {
    console.log(
      `Suspended ${counted(suspendedTokens, "API token")}. Owners resume theirs in Settings > Profile, and admins in Settings > People.`,
    );
  }
  console.log(
    "People, passwords and webhooks are as they were then. Repeat any removal of access that came later.",
  );
  if (sameSecret) return;
  console.error(
    "parapet: The secret is not the one that this backup was made with, so stored credentials cannot be decrypted. " +
      `Set PARAPET_SECRET to the old one, or copy the old "secret" file into the data folder. If it is lost, enter the credentials again in Settings.`,
  );
}
