import { setTimeout as delay } from "node:timers/promises";

const GIVE_UP_AFTER = 5 * 60_000;

export async function until(what, isDone, everyMs) {
  for (const began = Date.now(); Date.now() - began < GIVE_UP_AFTER; await delay(everyMs)) {
    if (await isDone()) return;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function spread(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
  return { median: at(0.5), p95: at(0.95) };
}

/** The requests are interleaved, so that a busy moment on the machine slows them all equally. */
export async function interleaved(questions, { rounds, warmUp = 5, pauseMs = 0 }) {
  const times = Object.fromEntries(Object.keys(questions).map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round += 1) {
    for (const [name, ask] of Object.entries(questions)) {
      const time = await timed(() => ask(round));
      if (round >= warmUp) times[name].push(time);
    }
    await delay(pauseMs);
  }
  return Object.fromEntries(Object.entries(times).map(([name, own]) => [name, spread(own)]));
}
