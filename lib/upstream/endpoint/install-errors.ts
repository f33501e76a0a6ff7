import { z } from "zod";
import type { ProtectionReport } from "@/lib/model/devices/device";
import { toIso } from "@/lib/model/time/time";
import { text, time, unquoted } from "@/lib/upstream/lenient";

const causes: [codes: number[], words: string][] = [
  [[200_000, 200_053], "The computer could not be reached"],
  [[201_312, 201_326], "The credentials were wrong"],
  [[299_999], "The discovering computer is not available"],
  [[300_000, 301_077], "The operating system is not supported"],
  [[400_000, 400_002, 400_112], "The agent's installer could not be downloaded"],
  [[500_000, 500_112], "The agent's installer could not be copied"],
  [[600_000, 601_603], "The agent could not be installed"],
  [[700_000, 701_603], "The agent could not be registered"],
  [[900_000, 901_603], "The protection could not be installed"],
  [[900_112], "There is not enough disk space"],
  [[901_601], "The installer service is not working"],
  [[901_602], "The user cancelled the removal of another security product"],
  [[901_618], "Another installation is under way"],
  [[999_999], "The installation failed for a reason that it did not record"],
  [[1_000_000], "The protection could not be downloaded"],
  [[1_100_000], "Another security product could not be removed"],
  [[1_200_000], "There is no uninstaller for another security product"],
];

const steps = new Map([
  ["0", "Before the agent's installation began"],
  ["1", "Connecting to the computer"],
  ["2", "Finding out its operating system"],
  ["3", "Getting the agent's installer"],
  ["4", "Copying the agent's installer"],
  ["5", "Installing the agent"],
  ["6", "Registering the agent"],
  ["8", "Installing the protection"],
  ["9", "Updating the protection"],
  ["10", "Removing another security product"],
  ["11", "Finding the uninstaller of another security product"],
]);

function causeOf(code: string | null): string | undefined {
  return causes.find(([codes]) => codes.includes(Number(code)))?.[1];
}

export const installationError = text.transform((code) =>
  code === null || code === "0" ? null : (causeOf(code) ?? `Unknown (${code})`),
);

const wireError = z.object({ error: text, code: text, date_time: time, step: text });

type ReinstallError = ProtectionReport["reinstallErrors"][number];

/** It comes as a string that holds JSON. One that cannot be decoded is still an error. */
export function readReinstallError(part: ReinstallError["part"], value: unknown): ReinstallError[] {
  const content = unquoted(value);
  if (content === null || content === undefined || content === "") return [];
  const wire = wireError.safeParse(content).data;
  const {
    error = text.parse(content),
    code = null,
    step = null,
    date_time: at = null,
  } = wire ?? {};
  if (wire && error === null && code === null && step === null) return [];
  // The specification does not say which of the two members holds the installation error's number.
  const inWords = error !== null && !/^-?\d+$/.test(error) ? error : undefined;
  const number = [error, code].filter((one) => one !== null && one !== inWords).join(", ");
  return [
    {
      part,
      step: steps.get(step ?? "") ?? (step === null ? "Unknown" : `Unknown (${step})`),
      cause:
        causeOf(error) ?? causeOf(code) ?? inWords ?? (number ? `Unknown (${number})` : "Unknown"),
      code: number || null,
      timestamp: toIso(at),
    },
  ];
}
