import type { Fields } from "@/simulator/incidents/records";

export const eventTypes = {
  malware: 1,
  pup: 2,
  blockedProgram: 3,
  exploit: 4,
  policy: 5,
  virus: 6,
  spyware: 7,
  hackingTool: 8,
  phishing: 9,
  suspicious: 10,
  dangerousAction: 11,
  trackingCookie: 12,
  malwareUrl: 13,
  otherThreat: 14,
  intrusion: 15,
  blockedConnection: 16,
  blockedDevice: 17,
  indicator: 18,
  networkAttack: 19,
} as const;

export type EventType = (typeof eventTypes)[keyof typeof eventTypes];

export const actions = {
  allowed: 0,
  quarantined: 1,
  blocked: 2,
  killed: 3,
  deleted: 6,
  /** Seen in responses, and in no published list. */
  unlisted: 12,
} as const;

const firstNumber = 4_100_001;

/** The time is kept beside the fields, which a test may fill with anything. */
export class EventLog {
  private readonly byType = new Map<EventType, { at: number; members: Fields }[]>();

  /** Each type counts by itself, so an `event_id` alone does not name an event. */
  nextNumber(type: EventType): number {
    return firstNumber + (this.byType.get(type)?.length ?? 0);
  }

  add(type: EventType, at: number, members: Fields): void {
    const events = this.byType.get(type) ?? [];
    events.push({ at, members });
    this.byType.set(type, events);
  }

  /** The newest comes first, and among equals the last that was added. */
  since(type: EventType, time: number): Fields[] {
    return (this.byType.get(type) ?? [])
      .filter(({ at }) => at >= time)
      .sort((left, right) => left.at - right.at)
      .map(({ members }) => members)
      .reverse();
  }
}
