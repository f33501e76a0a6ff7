import { readAdvisory } from "@/lib/server/watchlists/advisory/read";

export const md5 = "5f1c0a9be2d34477a86b10c3d9e8f702";
export const sha256 = "9a".repeat(16) + "c4".repeat(16);

export function read(input: string | Uint8Array | object) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const bytes = input instanceof Uint8Array ? input : Buffer.from(text);
  return readAdvisory(bytes, Date.parse("2027-03-01T00:00:00Z"));
}

/** A value that is not selected is followed by the reason. */
export async function values(input: string | Uint8Array | object) {
  const { items } = await read(input);
  return items.map(({ value, selected, reason }) => (selected ? value : `${value}: ${reason}`));
}
