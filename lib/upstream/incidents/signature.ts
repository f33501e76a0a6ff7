// The upstream knows only the access ID, so each comment ends in a line that names its author.
import {
  disposition,
  dispositionLabels,
  incidentStatus,
  statusLabels,
  type Disposition,
  type IncidentStatus,
} from "@/lib/model/incidents/incident";

export interface SignedComment {
  text: string;
  author: string;
  /** Set if the author changed the status. */
  status?: IncidentStatus | undefined;
  disposition?: Disposition | undefined;
}

const inWords = (one: Disposition): string => dispositionLabels[one].toLowerCase();

export function sign({ text, author, status, ...closing }: SignedComment): string {
  const why = closing.disposition ? ` (${inWords(closing.disposition)})` : "";
  const spec = status ? `Set to ${statusLabels[status]}${why} by ` : "";
  return `${text}\n\n— ${spec}${author} via Parapet`.trimStart();
}

const signature = /(?:^|\n)— (?:Set to (\w+)(?: \(([a-z ]+)\))? by )?(\S+) via Parapet$/;

/** Only the last line counts, so typing a signature into a comment changes nothing. */
export function readSigned(comment: string): SignedComment | null {
  const match = signature.exec(comment.trimEnd());
  if (!match) return null;
  const [, statusLabel, why, author = ""] = match;
  return {
    text: comment.slice(0, match.index).trimEnd(),
    author,
    status: incidentStatus.safeParse(statusLabel?.toLowerCase()).data,
    disposition: disposition.options.find((one) => inWords(one) === why),
  };
}
