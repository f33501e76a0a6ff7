/** PowerShell takes `-ec` and any start of `-EncodedCommand`, after a slash or any kind of dash. */
const flagAndValue =
  /(?<=\s)["']?(?:--?|[/–—―])(e[a-z]*)["']?\s+["']?([a-z\d+/]+={0,2})(?![^\s"'&|;)])/gi;

function isEncodedFlag(flag: string): boolean {
  return flag === "ec" || "encodedcommand".startsWith(flag);
}

/** The script in a PowerShell command line's `-EncodedCommand`, or null if it has none. */
export function decodePowerShell(commandLine: string): string | null {
  const start = commandLine.search(/powershell|pwsh/i);
  if (start < 0) return null;
  for (const [, flag = "", value = ""] of commandLine.slice(start).matchAll(flagAndValue)) {
    if (!isEncodedFlag(flag.toLowerCase())) continue;
    // A long command line arrives cut short, so whatever is whole of it is decoded.
    const digits = value.replaceAll("=", "");
    const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return new TextDecoder("utf-16le").decode(bytes, { stream: true }) || null;
  }
  return null;
}
