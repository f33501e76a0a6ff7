import type { Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";

const contract = 250;
const pack = 50;
const product = { product_id: 1, license_type: 1 };

/** Northmill's packs are always about to end, so that there is something to warn of. */
function packsEnd(name: string, year: number): string {
  if (name !== "Northmill") return `${year}-03-31T00:00:00Z`;
  const soon = new Date();
  soon.setUTCDate(soon.getUTCDate() + 21);
  return `${soon.toISOString().slice(0, 10)}T00:00:00Z`;
}

/** An account that has outgrown its contract holds packs too, which expire earlier. */
export function licenseCounter({ account, devices }: Tenant): Fields {
  const assigned = [...devices.values()].filter(
    ({ members }) => members.license_status === 0,
  ).length;
  const extra = Math.max(0, Math.ceil((devices.size - contract) / pack) * pack);
  const year = new Date().getUTCFullYear() + 1;
  const main = { ...product, expiration_date: `${year}-06-30T00:00:00Z` };
  const packs = { ...product, expiration_date: packsEnd(account.name, year), amount: extra };
  return {
    ...main,
    product_name: "Endpoint Protection, Detection and Response",
    assigned_licenses: assigned,
    unassigned_licenses: contract + extra - assigned,
    without_license_devices: devices.size - assigned,
    license_items: [{ ...main, amount: contract }, ...(extra > 0 ? [packs] : [])],
  };
}
