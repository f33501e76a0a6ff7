// Two people working on a few records, through vendor faults and Parapet crashes. Each request has
// a number that is sent with its calls, so the simulator can report which ones it applied.
import type { Disposition } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Operation } from "@/lib/model/operations/operation";
import { isProblem } from "@/lib/model/problem";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import type { Context } from "@/lib/server/core/context";
import { approve, cancel, retry } from "@/lib/server/core/operations/decisions";
import { receipt } from "@/lib/server/core/operations/request";
import type { Services } from "@/lib/server/core/services";
import { jobName } from "@/lib/server/core/sync/resource";
import { changeIncident } from "@/lib/server/incidents/triage";
import { postureResources } from "@/lib/server/start/resources";
import { closeServices, openServices } from "@/lib/server/start/services";
import type { FaultName, FaultOptions } from "@/simulator/control/client";
import { Random } from "@/simulator/world/random";
import type { InProcess } from "./in-process";
import { act, admin, bulk } from "./operations";

/** The status of a response that was lost after its call had been applied. */
export const APPLIED_BUT_FAILED = 502;
export const ADDRESS = "203.0.113.9";

const analyst = { email: "analyst@corp.example", role: "analyst" } as const;

const faults: [FaultName, FaultOptions][] = [
  ["error", { status: 500 }],
  ["error", { status: 500, times: 4 }],
  ["errorAfterEffect", { status: APPLIED_BUT_FAILED }],
  ["error", { status: 409 }],
  ["error", { status: 429, times: 3 }],
  ["down", {}],
  ["slowAnswer", { delayMs: 100 }],
];

const statuses = [
  { status: "closed", disposition: "benign" },
  { status: "closed", disposition: "truePositive" },
  { status: "viewed" },
] as const;

export interface Request {
  /** A retry has the number of its original. */
  number: number;
  /** How many calls the simulator had logged when it was made. */
  callsBefore: number;
  disposition?: Disposition | undefined;
  assignee?: string | null | undefined;
  operation?: Operation;
  /** Set for a change to one incident, which is not an operation. */
  changed?: RecordKey;
}

export class Simulation {
  /** Those that Parapet accepted, in their order. */
  readonly requests: Request[] = [];
  /** What happened, for a failure's message. */
  readonly story: string[] = [];
  incidents: RecordKey[] = [];
  devices: RecordKey[] = [];
  /** The incident on which the address is blocked, since only an incident's actions take a comment. */
  intrusion!: RecordKey;
  private readonly random: Random;
  private server!: Services;
  private jobs: Promise<unknown> = Promise.resolve();
  private lastNumber = 0;

  constructor(
    private readonly parapet: InProcess,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  async run(steps: number): Promise<void> {
    const { upstream, services } = this.parapet;
    for (const person of [analyst, admin])
      await addPerson(services, { ...person, scope: "all" }, null);
    this.incidents = await upstream.addIncidents(3);
    this.intrusion = await upstream.addIncident();
    const laptops = await upstream.addDevices(2, { type: 2 });
    this.devices = laptops.map(({ account, id }) => ({ account, id }));
    await this.parapet.pass();
    await this.start();
    try {
      for (let step = 0; step < steps; step += 1) await this.step();
      await upstream.clearFaults();
      for (const device of this.devices) await upstream.setOnline(device, true);
      for (const wait of [0, 10 * SECOND, MINUTE, MINUTE]) await this.pass(wait);
    } finally {
      await closeServices(this.server);
    }
  }

  private async step(): Promise<void> {
    const { random } = this;
    const moves = [
      () => this.changeOne(),
      () => this.changeMany(),
      () => this.changeMany(),
      () => this.assign(),
      () => this.moveDevices(),
      () => this.moveDevices(),
      () => this.block(),
      () => this.decide(),
      () => this.decide(),
    ];
    await random.pick(moves)();
    if (random.chance(0.1)) await this.toggleDevice();
    if (random.chance(0.08)) await this.crash();
    else if (random.chance(0.3)) await this.pass(random.pick([5 * SECOND, 5 * SECOND, 6 * MINUTE]));
    // The next request then meets calls that are in progress.
    else if (random.chance(0.5)) this.runJobs();
  }

  private async start(): Promise<void> {
    const { settings, services } = this.parapet;
    this.server = await openServices(settings, { now: services.now });
    const idle = (name: string) => ({ name, parallel: 1_000, run: async () => null });
    this.server.jobs.define(postureResources.map((one) => idle(jobName(one, "pass"))));
  }

  private runJobs(): void {
    const { jobs } = this.server;
    this.jobs = this.jobs.then(() => jobs.drain());
  }

  private async pass(milliseconds: number): Promise<void> {
    await this.jobs;
    this.story.push(`${milliseconds / SECOND} s pass`);
    this.parapet.advance(milliseconds);
    this.runJobs();
    await this.jobs;
  }

  /** Close the database first, so that nothing records the outcome of the calls in flight. */
  private async crash(): Promise<void> {
    const { upstream } = this.parapet;
    const fault = this.random.pick(["hang", "slowAnswer"] as const);
    await this.jobs;
    await upstream.clearFaults();
    const callsBefore = (await upstream.calls()).length;
    for (const method of ["PATCH", "POST"])
      await upstream.setFault(fault, { method, path: "^/rest", delayMs: MINUTE });
    let isIdle = false;
    const { db, jobs, log, upstreams, workers } = this.server;
    const drained = jobs
      .drain()
      .catch(() => undefined)
      .then(() => (isIdle = true));
    const isCalling = async () =>
      (await upstream.calls())
        .slice(callsBefore)
        .some(({ method, path }) => method !== "GET" && path.startsWith("/rest"));
    while (!isIdle && !(await isCalling()));

    this.story.push(`crash with ${fault}`);
    log.level = "silent";
    await db.destroy();
    await upstreams.close();
    await Promise.all([drained, workers.close()]);
    await upstream.clearFaults();
    await this.start();
    await this.pass(10 * SECOND);
  }

  private async toggleDevice(): Promise<void> {
    const [device, online] = [this.random.pick(this.devices), this.random.chance(0.5)];
    this.story.push(`${device.id} goes ${online ? "online" : "offline"}`);
    await this.parapet.upstream.setOnline(device, online);
  }

  private some(records: RecordKey[]): RecordKey[] {
    return this.random.chance(0.5) ? records : [this.random.pick(records)];
  }

  private async mayFail(method: string, path: string): Promise<void> {
    if (this.random.chance(0.5)) return;
    const [name, options] = this.random.pick(faults);
    this.story.push(`fault on ${path}: ${name} ${JSON.stringify(options)}`);
    await this.parapet.upstream.setFault(name, { method, path, times: 1, ...options });
  }

  private async request(
    what: unknown,
    make: (context: Context, tag: string) => Promise<Partial<Request>>,
    person: typeof analyst | typeof admin = this.random.pick([analyst, admin]),
  ): Promise<void> {
    const number = (this.lastNumber += 1);
    const callsBefore = (await this.parapet.upstream.calls()).length;
    this.story.push(`#${number} ${person.role}: ${JSON.stringify(what)}`);
    try {
      const made = await make({ ...this.parapet.as(person), ...this.server }, `#${number}`);
      if (made.operation ?? made.changed) this.requests.push({ number, callsBefore, ...made });
    } catch (error) {
      if (!isProblem(error)) throw error;
      this.story.push(`  refused: ${error.message}`);
    }
  }

  private async changeOne(): Promise<void> {
    const [changed, change] = [this.random.pick(this.incidents), this.random.pick(statuses)];
    await this.mayFail("PATCH", "incidents");
    await this.request([changed.id, change], async (context, comment) => {
      await changeIncident(context, changed, { ...change, comment });
      return { ...change, changed };
    });
  }

  private async changeMany(): Promise<void> {
    const [targets, options] = [this.some(this.incidents), this.random.pick(statuses)];
    await this.mayFail("PATCH", "incidents");
    await this.request([targets.map(({ id }) => id), options], async (context, reason) => ({
      ...options,
      operation: await bulk(context, { kind: "setStatus", targets, options, reason }),
    }));
  }

  private async assign(): Promise<void> {
    const targets = this.some(this.incidents);
    const options = { assignee: this.random.pick([analyst.email, admin.email, null]) };
    const [changed, another] = targets;
    await this.request([targets.map(({ id }) => id), options], async (context) => {
      if (!changed || another)
        return { ...options, operation: await bulk(context, { kind: "assign", targets, options }) };
      await changeIncident(context, changed, options);
      return { ...options, changed };
    });
  }

  private async moveDevices(): Promise<void> {
    const [targets, kind] = [this.some(this.devices), this.random.pick(["isolate", "release"])];
    await this.mayFail("POST", "isolation$");
    await this.request([kind, targets.map(({ id }) => id)], async (context, reason) => {
      const options = kind === "isolate" ? { message: reason } : {};
      return { operation: await bulk(context, { kind, targets, options, reason }) };
    });
  }

  private async block(): Promise<void> {
    const command = this.random.pick(["blockAddress", "unblockAddress"]);
    await this.mayFail("POST", "actions$");
    await this.request(command, async (context, comment) => {
      const request = { command, parameters: { address: ADDRESS }, comment };
      return { operation: await act(context, this.intrusion, request) };
    });
  }

  private async decide(): Promise<void> {
    const decision = this.random.pick(["approve", "approve", "retry", "retry", "cancel"] as const);
    const choices: Request[] = [];
    for (const request of this.requests.slice(-12)) {
      if (!request.operation) continue;
      const { state, counts } = await receipt(this.parapet.as(admin), request.operation.id, 0);
      const isOpen = {
        approve: state === "awaitingApproval",
        retry: counts.failed + counts.unknown > 0,
        cancel: counts.pending > 0,
      };
      if (isOpen[decision]) choices.push(request);
    }
    const choice = choices[Math.floor(this.random.fraction() * choices.length)];
    if (!choice?.operation) return;
    const { id } = choice.operation;
    const { number, disposition, assignee } = choice;
    const make = async (context: Context): Promise<Partial<Request>> => {
      if (decision !== "retry") {
        await (decision === "approve" ? approve : cancel)(context, id);
        return {};
      }
      const retried = await retry(context, id, true);
      const isRepeat = this.requests.some((one) => one.operation?.id === retried.id);
      return isRepeat ? {} : { number, disposition, assignee, operation: retried };
    };
    await this.request(`${decision} #${number}`, make, admin);
  }
}
