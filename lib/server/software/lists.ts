import { deleteHoldings } from "@/lib/db/devices/holders";
import { deleteByIds } from "@/lib/db/engine/columns";
import {
  installationSource,
  programSource,
  saveProgramCopies,
  savePrograms,
} from "@/lib/db/software/software";
import {
  installationList,
  type Installation,
  type ProgramSummary,
} from "@/lib/model/software/software";
import { DAY } from "@/lib/model/time/time";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { resourceCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredSnapshot } from "@/lib/server/core/sync/snapshot";
import { programCopy, readProgram, softwareShape } from "@/lib/upstream/endpoint/read-software";

export const mirroredSoftware = mirroredSnapshot({
  list: installationList,
  doubtedAs: "software",
  passEveryMs: DAY,
  from: (endpoint) => endpoint.software,
  shape: softwareShape,
  entries: {
    read: readProgram,
    save: savePrograms,
    remove: (trx, account, ids) => deleteByIds(trx, "programs", account, ids),
  },
  holdings: {
    row: programCopy,
    save: saveProgramCopies,
    remove: (trx, account, ids) => deleteHoldings(trx, "programCopies", account, ids),
  },
});

const coverage = resourceCoverage(mirroredSoftware);
const program = ["name", "version", "publisher", "isPatch"] as const;

export const servedInstallations: ServedList<Installation> = {
  source: installationSource,
  coverage,
  csv: [
    "account",
    "deviceId",
    "hostName",
    "type",
    "platform",
    ...program,
    "installed",
    "sizeBytes",
  ],
};

export const servedPrograms: ServedList<ProgramSummary> = {
  source: programSource,
  coverage,
  csv: ["account", ...program, "devices"],
};
