// Tests the token and each service apart, and changes nothing upstream.
import type {
  CheckResult,
  ConnectionSettings,
  Diagnosis,
  FailureCause,
} from "@/lib/model/connections/connection";
import { dialect } from "@/lib/model/connections/dialect";
import { counted } from "@/lib/model/text/words";
import type { Services } from "@/lib/server/core/services";
import { isUpstreamProblem, type Failure } from "@/lib/upstream/failure";
import { causeOfCode } from "@/lib/upstream/mfa/errors";
import { readManagedAccounts } from "@/lib/upstream/platform";
import { probeEndpoint, probeIncidents, probeMfa } from "@/lib/upstream/probes";
import type { Transport } from "@/lib/upstream/transport";

const remedies: Record<FailureCause, string> = {
  unreachable: "Check the address, the firewall, and HTTPS_PROXY if this network needs one.",
  proxyPage: "Check that the address is the regional API host, and any proxy.",
  upstreamFault: "The problem is on the vendor's side. Try again later.",
  wrongAddress: "Check the address, the account id and, for MFA, the resource id.",
  wrongPassword:
    "Check the access ID and password, and that API access is switched on for the account.",
  wrongKey:
    "No service accepts the API key, in either dialect. Check the key, and then the account id.",
  wrongAccount: "The credentials are good, but not for this account id.",
  notLicensed: "Another service accepts these credentials, so this one is probably not licensed.",
  // The MFA service's own code has said what to do.
  setup: "",
};

/**
 * A bad key, a wrong account and a missing licence all get the same refusal, so use what else works
 * to tell them apart.
 */
function causeOf(failure: Failure, anotherServiceWorks: boolean): FailureCause {
  const { kind, status, gettingToken, code, vendorText = "" } = failure;
  if (kind === "unreachable" || kind === "timeout" || kind === "cutOff") return "unreachable";
  if (kind === "unreadable" || (kind === "serverError" && status === undefined)) return "proxyPage";
  if (kind === "serverError" || status === 429) return "upstreamFault";
  if (code !== undefined) return causeOfCode(code);
  if (status === 404) return "wrongAddress";
  if (gettingToken) return "wrongPassword";
  if (anotherServiceWorks) return "notLicensed";
  return /account/i.test(vendorText) && !/key|licen/i.test(vendorText)
    ? "wrongAccount"
    : "wrongKey";
}

type Tried = Omit<ConnectionSettings, "name">;
type Probe = { check: CheckResult["check"] } & ({ detail: string } | { failure: Failure });

async function probe(check: CheckResult["check"], ask: () => Promise<string>): Promise<Probe> {
  try {
    return { check, detail: await ask() };
  } catch (error) {
    if (!isUpstreamProblem(error)) throw error;
    return { check, failure: error.failure };
  }
}

const works = (one: Probe): boolean => "detail" in one;
const wasAnswered = (one: Probe, ...statuses: number[]): boolean =>
  "failure" in one && statuses.includes(one.failure.status ?? 0);

interface Round {
  settings: Tried;
  probes: Probe[];
}

/** Probes with one dialect. Some accounts have the endpoint service under another path. */
async function round(given: Tried, transportFor: (settings: Tried) => Transport): Promise<Round> {
  const { accountId, mfaResourceId } = given;
  const transport = transportFor(given);
  let settings = given;
  const readLicences = (through: Transport): Promise<Probe> =>
    probe("endpoint", () => probeEndpoint(through, accountId).then(() => "Licences can be read."));
  const endpoint = async (): Promise<Probe> => {
    const first = await readLicences(transport);
    if (works(first) || given.overrides?.endpoint) return first;
    const other: Tried = {
      ...given,
      endpointPath: given.endpointPath === "panda" ? "standard" : "panda",
    };
    const second =
      "failure" in first && first.failure.kind === "timeout"
        ? first
        : await readLicences(transportFor(other));
    if (works(second)) settings = other;
    return works(second) ? second : first;
  };
  const probes = await Promise.all([
    probe("incidents", async () => {
      const days = await probeIncidents(transport, given);
      return `Incidents are listed ${counted(days ?? 0, "day")} back.`;
    }),
    endpoint(),
    ...(mfaResourceId
      ? [
          probe("mfa", () =>
            probeMfa(transport, accountId, mfaResourceId).then(() => "Policies can be checked."),
          ),
        ]
      : []),
  ]);
  return { settings, probes };
}

function checkResultOf(one: Probe, others: readonly Probe[]): CheckResult {
  const { check } = one;
  if ("detail" in one) return { check, result: "ok", detail: one.detail };
  const cause = causeOf(one.failure, others.some(works));
  return {
    check,
    result: "failed",
    cause,
    detail: `${one.failure.message} ${remedies[cause]}`.trim(),
  };
}

/** How many accounts it manages directly; null if it is no provider, or does not say. */
function managedBy(transport: Transport, account: string): Promise<number | null> {
  return readManagedAccounts(transport, account).then(
    ({ items }) => items.length || null,
    () => null,
  );
}

export async function diagnose({ upstreams }: Services, given: Tried): Promise<Diagnosis> {
  const transportFor = (settings: Tried): Transport =>
    upstreams.transportFor({ name: "", ...settings });
  const token = await probe("token", async () => {
    await transportFor(given).checkCredentials();
    return "The access ID and its password are accepted.";
  });
  const found = ({
    dialect,
    endpointPath = "standard",
  }: Tried): Pick<Diagnosis, "dialect" | "endpointPath"> => ({ dialect, endpointPath });
  if (!works(token))
    return { findings: [checkResultOf(token, [])], ...found(given), managedAccounts: null };

  let { settings, probes } = await round(given, transportFor);
  // The key may be right, and only its header wrong.
  for (const other of dialect.options.filter((one) => one !== given.dialect)) {
    if (probes.some(works) || !probes.some((one) => wasAnswered(one, 401, 403))) break;
    const second = await round({ ...given, dialect: other }, transportFor);
    const passedKey = (one: Probe): boolean =>
      !("failure" in one) || causeOf(one.failure, false) === "wrongAccount";
    if (second.probes.some(passedKey)) ({ settings, probes } = second);
  }
  const findings = [checkResultOf(token, []), ...probes.map((one) => checkResultOf(one, probes))];
  if (!given.mfaResourceId)
    findings.push({ check: "mfa", result: "skipped", detail: "No MFA resource id is set." });
  const managedAccounts = probes.some(works)
    ? await managedBy(transportFor(settings), given.accountId)
    : null;
  return { findings, ...found(settings), managedAccounts };
}
