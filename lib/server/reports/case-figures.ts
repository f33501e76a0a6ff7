// What was done through Parapet in a period, and in each of its cases.
import { setImmediate as nextRound } from "node:timers/promises";
import {
  confirmedResponses,
  countScannedDevices,
  operationsOnRecords,
  type OperationPart,
} from "@/lib/db/operations/record-operations";
import { caseIdsIn } from "@/lib/db/reports/period-figures";
import type { StepSpec } from "@/lib/model/operations/operation";
import { subjectKey } from "@/lib/model/operations/operation-rules";
import { caseParagraph } from "@/lib/model/reports/case-paragraph";
import type { ReportFigures } from "@/lib/model/reports/figures";
import type { Period } from "@/lib/model/reports/period";
import { readCase } from "@/lib/server/cases/read-case";
import { readResponse } from "@/lib/server/cases/response-state";
import { stepsOfCase } from "@/lib/server/cases/steps";
import type { ActorContext } from "@/lib/server/core/context";

const MAX_CASES = 200;
const MAX_OPERATIONS_OF_CASE = 1_000;

const commandOf = (spec: StepSpec): string =>
  spec.kind === "action" ? spec.options.command : spec.kind;

/** Each device or address once, and only what the vendor confirmed. */
function actionsIn(operations: readonly OperationPart[]): ReportFigures["actions"] {
  const steps = operations.flatMap((operation) => operation.steps);
  const count = (...commands: string[]): number => {
    const done = steps
      .filter(({ spec }) => commands.includes(commandOf(spec)))
      .flatMap(({ targets }) => targets.filter(({ outcome }) => outcome === "confirmed"));
    return new Set(done.map(({ subject, id }) => subject ?? id)).size;
  };
  return {
    devicesIsolated: count("isolate"),
    devicesScanned: count("scan"),
    addressesBlocked: count("block", "blockAddress"),
  };
}

async function caseOf(
  context: ActorContext,
  account: string,
  id: string,
  timeZone: string,
): Promise<ReportFigures["cases"][number]> {
  const { db, now } = context;
  const contents = await readCase(db, { account, id });
  const { number, title, severity, firstAt, closedAt, disposition, incidents } = contents;
  const response = await readResponse(context, contents);
  const devices = contents.devices.flatMap((device) => device.id ?? []);
  const operations = await operationsOnRecords(db, [account], account, {
    ids: [...incidents.map((incident) => incident.id), ...devices],
    subjects: [
      ...devices.map((device) => subjectKey("isolation", device)),
      ...response.addresses.map(({ address }) => subjectKey("block", address)),
    ],
    period: { from: Date.parse(firstAt), to: closedAt === null ? now() : Date.parse(closedAt) },
    limit: MAX_OPERATIONS_OF_CASE,
  });
  const steps = await stepsOfCase(context, contents, response);
  const actions = actionsIn(operations);
  return {
    number,
    title,
    severity,
    detectedAt: firstAt,
    closedAt,
    isOpen: contents.status === "open",
    disposition,
    paragraph: caseParagraph({ contents, response, steps, actions, timeZone }),
  };
}

export async function caseFigures(
  context: ActorContext,
  account: string,
  period: Period,
  timeZone: string,
): Promise<Pick<ReportFigures, "actions" | "caseCount" | "cases">> {
  const ids = await caseIdsIn(context.db, account, period);
  const cases: ReportFigures["cases"] = [];
  for (const id of ids.slice(0, MAX_CASES)) {
    // SQLite answers at once, so without this an urgent job would wait for all of them.
    await nextRound();
    cases.push(await caseOf(context, account, id, timeZone));
  }
  const actions = {
    ...actionsIn(await confirmedResponses(context.db, account, period)),
    devicesScanned: await countScannedDevices(context.db, account, period),
  };
  return { actions, caseCount: ids.length, cases };
}
