import { z } from "zod";
import type { BiosRecord } from "@/lib/model/devices/device";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { unreadableResponse } from "@/lib/upstream/failure";
import { readEach, text, texts, unquoted } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import type { Transport } from "@/lib/upstream/transport";
import { configurationCodes, countdownCodes } from "./codes";
import { MAX_PAGE_SIZE, PageSize } from "./page-size";
import { EndpointList } from "./paging";
import { date } from "./read-devices";

/** Ids come as a list, as a string that holds one, or as a string with separators. */
const idList = z.preprocess((value) => {
  const list = unquoted(value);
  return typeof list === "string"
    ? list.split(/[\s,;]+/)
    : typeof list === "number"
      ? [list]
      : list;
}, texts);
const leftOutResponse = z.object({ no_executed_by_not_found_device_ids: idList.optional() });
const processedResponse = z
  .object({ ...leftOutResponse.shape, processed_device_ids: z.array(z.string()).nullish() })
  .refine(
    (response) =>
      response.processed_device_ids !== undefined ||
      Boolean(response.no_executed_by_not_found_device_ids?.length),
  );
const biosResponse = z.object({ bios: z.array(z.unknown()).nullish() });
const wireBios = z.object({
  name: text,
  manufacturer: text,
  version: text,
  serial_number: text,
  release_date: date,
});

/** Tells, of each device that a command named, whether the upstream acted on it. */
export type Processed = (id: string) => boolean;

function among(ids: readonly string[]): (id: string) => boolean {
  const known = new Set(ids.map((id) => id.toLowerCase()));
  return (id) => known.has(id.toLowerCase());
}

/** Every device but those that the response names as left out. */
export function readProcessed(json: unknown): Processed {
  const isLeftOut = among(
    leftOutResponse.safeParse(json).data?.no_executed_by_not_found_device_ids ?? [],
  );
  return (id) => !isLeftOut(id);
}

/** The endpoint interface, for one account. */
export class EndpointClient {
  /** Each kind of list learns its own page size, keyed by the first part of its path. */
  private readonly pageSizes = new Map<string | undefined, PageSize<number>>();
  /**
   * The specification describes no paging for the export, so an unpaged request is the last
   * fallback.
   */
  readonly exportSize = new PageSize([MAX_PAGE_SIZE, 1_000, 100, undefined]);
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
    const response = biosResponse.safeParse(json).data;
    if (!response) throw unreadableResponse("a hardware inventory");
    const { items } = readEach(response.bios ?? [], (one) => wireBios.safeParse(one).data);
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

  /** The response may be empty. Only a later read shows that a device has the configuration. */
  async assignConfiguration(ids: string[], configurationId: string): Promise<Processed> {
    const path = [
      "managedconfigurations",
      String(configurationCodes.workstationsAndServers),
      configurationId,
    ];
    return readProcessed(await this.call({ method: "PATCH", path, body: { device_ids: ids } }));
  }

  list(
    path: string[],
    idField: string,
    { sortable = true, $filter }: { sortable?: boolean; $filter?: string | undefined } = {},
  ): EndpointList {
    return new EndpointList(
      (query, withinMs) =>
        this.call({ method: "GET", path, query: { $filter, ...query }, withinMs }),
      idField,
      sortable,
      this.pageSize(path),
    );
  }

  pageSize([kind]: readonly string[]): PageSize<number> {
    const size = this.pageSizes.get(kind) ?? new PageSize([MAX_PAGE_SIZE, 1_000, 100]);
    this.pageSizes.set(kind, size);
    return size;
  }

  call(call: Omit<Call, "service">): Promise<unknown> {
    const path = ["api", "v1", "accounts", this.account, ...call.path];
    return this.transport.call({ ...call, service: "endpoint", path });
  }

  private async command(name: string, body: object): Promise<Processed> {
    const json = await this.call({ method: "POST", path: ["devices", name], body });
    const response = processedResponse.safeParse(json).data;
    if (!response) throw unreadableResponse("a list of the devices that it acted on");
    const [isNamed, wasFound] = [among(response.processed_device_ids ?? []), readProcessed(json)];
    return (id) => isNamed(id) && wasFound(id);
  }
}
