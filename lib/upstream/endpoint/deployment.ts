import { z } from "zod";
import type {
  Configuration,
  ConfigurationType,
  InstallerPlatform,
  Licence,
} from "@/lib/model/devices/deployment";
import { unreadableResponse } from "@/lib/upstream/failure";
import { anyList, flag, integer, readEach, text } from "@/lib/upstream/lenient";
import type { EndpointClient } from "./client";
import { configurationCodes, licenceType, platformCodes } from "./codes";
import { collect } from "./paging";
import { date } from "./read-devices";

const licencesResponse = z.object({ product_license_counter: z.array(z.unknown()).nullable() });
const wireContract = z.object({
  license_type: licenceType,
  amount: integer,
  expiration_date: date,
});
const wireLicence = z.object({
  product_name: text,
  license_type: licenceType,
  assigned_licenses: integer,
  unassigned_licenses: integer,
  without_license_devices: integer,
  expiration_date: date,
  license_items: anyList,
});

function readLicence(record: unknown): Licence | undefined {
  const wire = wireLicence.safeParse(record).data;
  if (!wire) return undefined;
  const contracts = readEach(wire.license_items, (one) => wireContract.safeParse(one).data).items;
  return {
    product: wire.product_name ?? "Unnamed product",
    type: wire.license_type,
    assigned: wire.assigned_licenses,
    unassigned: wire.unassigned_licenses,
    devicesWithout: wire.without_license_devices,
    expires: wire.expiration_date,
    contracts: contracts.map((one) => ({
      type: one.license_type,
      amount: one.amount,
      expires: one.expiration_date,
    })),
  };
}

export async function readLicences(
  client: EndpointClient,
): Promise<{ items: Licence[]; unreadable: number }> {
  const response = licencesResponse.safeParse(
    await client.call({ method: "GET", path: ["licenses"] }),
  ).data;
  if (!response) throw unreadableResponse("a list of licences");
  return readEach(response.product_license_counter ?? [], readLicence);
}

const wireConfiguration = z.object({ name: text, description: text, is_default: flag });

export async function readConfigurations(
  client: EndpointClient,
  type: ConfigurationType,
): Promise<{ items: Omit<Configuration, "devices">[]; complete: boolean }> {
  const list = client.list(["managedconfigurations", String(configurationCodes[type])], "id");
  const { records, shortfall, unreadable } = await collect(list);
  const items = records.map(({ id, raw }) => {
    const { name, description, is_default: isDefault } = wireConfiguration.parse(raw);
    return { id, type, name: name ?? id, description, isDefault: isDefault ?? false };
  });
  return { items, complete: shortfall === null && unreadable === 0 };
}

const installerResponse = z.object({ installer_download_url: z.url({ protocol: /^https?$/ }) });

export async function readInstallerUrl(
  client: EndpointClient,
  wanted: { platform: InstallerPlatform; configuration: string; activeDirectory: boolean },
): Promise<string> {
  const query = {
    platformId: platformCodes[wanted.platform],
    managedConfigurationId: wanted.configuration,
    useActiveDirectory: wanted.activeDirectory,
  };
  const response = installerResponse.safeParse(
    await client.call({ method: "GET", path: ["installers"], query }),
  ).data;
  if (!response) throw unreadableResponse("the web address of an installer");
  return response.installer_download_url;
}
