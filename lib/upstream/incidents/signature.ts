// The upstream knows only the access ID, so each comment ends in a line that names its author.
import { incidentStatus, statusLabels, type IncidentStatus } from "@/lib/model/incident";

export interface SignedComment {
  text: string;
  author: string;
  /** Set if the author changed the status. */
  status?: IncidentStatus | undefined;
}

export function sign({ text, author, status }: SignedComment): string {
  const deed = status ? `Set to ${statusLabels[status]} by ` : "";
  return `${text}\n\n— ${deed}${author} via Parapet`.trimStart();
}

const signature = /(?:^|\n)— (?:Set to (\w+) by )?(\S+) via Parapet$/;

/** Only the last line counts, so typing a signature into a comment changes nothing. */
export function readSigned(comment: string): SignedComment | null {
  const match = signature.exec(comment.trimEnd());
  if (!match) return null;
  const [, statusLabel, author = ""] = match;
  return {
    text: comment.slice(0, match.index).trimEnd(),
    author,
    status: incidentStatus.safeParse(statusLabel?.toLowerCase()).data,
  };
}
