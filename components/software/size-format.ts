const units = [
  [1_024 ** 3, "GB"],
  [1_024 ** 2, "MB"],
  [1_024, "KB"],
] as const;

/** "1.5 GB", "212 MB", in powers of 1,024, as Windows lists programs. */
export function formatSize(bytes: number): string {
  const [length, unit] = units.find(([length]) => bytes >= length) ?? [1, "B"];
  const size = bytes / length;
  return `${size.toLocaleString("en-US", { maximumFractionDigits: size < 10 ? 1 : 0 })} ${unit}`;
}
