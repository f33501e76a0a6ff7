import { createHash } from "node:crypto";
import { z } from "zod";
import type { ProgramCopy, ProgramFacts } from "@/lib/model/software/software";
import { flag, text, textOf, time, type Fields } from "@/lib/upstream/lenient";
import type { SnapshotShape } from "./snapshot";

const wireProgram = z.object({ name: text, version: text, publisher: text, is_patch: flag });

const byteCount = z
  .union([
    z.int(),
    z
      .string()
      .regex(/^\d{1,15}$/)
      .transform(Number),
  ])
  .nullable()
  .catch(null);

export const softwareShape: SnapshotShape = {
  entryFields: Object.keys(wireProgram.shape),
  identity(row) {
    const parts = [row.name, row.version, row.publisher].map(textOf);
    return parts[0] === null ? undefined : JSON.stringify(parts);
  },
  shorten: (identity) => createHash("sha256").update(identity).digest("hex").slice(0, 16),
  ownValues: (row) => [time.parse(row.installation_date), byteCount.parse(row.size)],
};

export const programCopy: z.ZodType<ProgramCopy> = z
  .tuple([z.string(), z.number().nullable(), z.number().nullable()])
  .transform(([programId, installed, sizeBytes]) => ({
    programId,
    // The upstream writes "not known" as a day in the year 1.
    installed: installed !== null && installed > 0 ? installed : null,
    sizeBytes,
  }));

export function readProgram(programId: string, raw: Fields): ProgramFacts {
  const { name, version, publisher, is_patch: isPatch } = wireProgram.parse(raw);
  return { programId, name: name ?? programId, version, publisher, isPatch };
}
