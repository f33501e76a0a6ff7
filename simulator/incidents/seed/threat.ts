/** A kind of incident. Its texts may hold `{host}`, `{login}` and `{remote}`, an outside address. */
export interface Threat {
  summary: string;
  description: string;
  rule: string;
  type: string;
  category: string;
  score: number;
  /** What was done at the source. All but `detected` leave the incident remediated. */
  response: "deleteFile" | "blockProcess" | "blockConnection" | "detected";
  /** A file, whose hashes follow from its name. */
  path?: string;
  commandLine?: string;
  url?: string;
  technique?: string;
  connection?: { direction: "inbound" | "outbound"; port: number };
  seenBy?: "firewall";
  /** Whether it happens to servers, and not to people's computers. */
  onServer?: boolean;
}
