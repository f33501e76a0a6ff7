import { z } from "zod";
import type { BiosRecord } from "@/lib/model/device";
import type { OptionsOf } from "@/lib/model/operation";
import { unreadableAnswer } from "@/lib/upstream/failure";
import { readEach, text } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import type { Transport } from "@/lib/upstream/transport";
import { configurationCodes, countdownCodes } from "./codes";
import { EndpointList } from "./paging";
import { date } from "./read-devices";

const processedAnswer = z.object({ processed_device_ids: z.array(z.string()).nullable() });
const biosAnswer = z.object({ bios: z.array(z.unknown()).nullish() });
const wireBios = z.object({
  name: text,
  manufacturer: text,
  version: text,
  serial_number: text,
  release_date: date,
});

/** Tells, of each device that a command named, whether the upstream acted on it. */
export type Processed = (id: string) => boolean;

/** The endpoint interface, for one account. */
export class EndpointClient {
  readonly devices = this.list(["devices"], "device_id");
  readonly protection = this.list(["devicesprotectionstatus"], "device_id");
  readonly unmanaged = this.list(["unmanageddevices"], "device_id");
  readonly patches = this.list(["patchavailability"], "device_id", { sortable: false });
  readonly software = this.list(["softwareinventory"], "device_id", { sortable: false });

  constructor(
    private readonly transport: Transport,
    private readonly account: string,
  ) {}

  async bios(id: string, withinMs: number): Promise<BiosRecord[]> {
    const json = await this.call({
      method: "GET",
      path: ["devices", id, "hardwareinventory"],
      withinMs,
    });
    const answer = biosAnswer.safeParse(json).data;
    if (!answer) throw unreadableAnswer("a hardware inventory");
    const { items } = readEach(answer.bios ?? [], (one) => wireBios.safeParse(one).data);
    return items.map(({ serial_number, release_date, ...rest }) => ({
      ...rest,
      serialNumber: serial_number,
      releaseDate: release_date,
    }));
  }

  isolate(ids: string[], options: OptionsOf<"isolate">): Promise<Processed> {
    return this.command("isolation", {
      device_ids: ids,
      exclusion_programs: options.allowedPrograms,
      customized_message: options.message || undefined,
      hide_customized_alert: options.hideAlert,
    });
  }

  release(ids: string[]): Promise<Processed> {
    return this.command("noisolation", { device_ids: ids });
  }

  reboot(ids: string[], { delayMinutes }: OptionsOf<"reboot">): Promise<Processed> {
    return this.command("action", {
      device_ids: ids,
      action_type: 1,
      count_down_type: countdownCodes[delayMinutes],
    });
  }

  /** This call does not say which devices it acted on. Only a later read does. */
  async assignConfiguration(ids: string[], configurationId: string): Promise<Processed> {
    const path = [
      "managedconfigurations",
      String(configurationCodes.workstationsAndServers),
      configurationId,
    ];
    await this.call({ method: "PATCH", path, body: { device_ids: ids } });
    return () => true;
  }

  list(
    path: string[],
    idMember: string,
    { sortable = true, $filter }: { sortable?: boolean; $filter?: string | undefined } = {},
  ): EndpointList {
    return new EndpointList(
      (query, withinMs) =>
        this.call({ method: "GET", path, query: { $filter, ...query }, withinMs }),
      idMember,
      sortable,
    );
  }

  call(call: Omit<Call, "service">): Promise<unknown> {
    const path = ["api", "v1", "accounts", this.account, ...call.path];
    return this.transport.call({ ...call, service: "endpoint", path });
  }

  private async command(name: string, body: object): Promise<Processed> {
    const answer = processedAnswer.safeParse(
      await this.call({ method: "POST", path: ["devices", name], body }),
    ).data;
    if (!answer) throw unreadableAnswer("a list of the devices that it acted on");
    const processed = new Set(answer.processed_device_ids?.map((id) => id.toLowerCase()));
    return (id) => processed.has(id.toLowerCase());
  }
}
