import { setTimeout as delay } from "node:timers/promises";

const GIVE_UP_AFTER = 5 * 60_000;

export async function until(what, isDone, everyMs, atMostMs = GIVE_UP_AFTER) {
  for (const began = Date.now(); Date.now() - began < atMostMs; await delay(everyMs)) {
    try {
      if (await isDone()) return;
    } catch (error) {
      // The server is too busy for now.
      if (error.status !== 503) throw error;
    }
  }
  throw new Error(`Gave up waiting for ${what}`);
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** What `work` returns, with the time and the server's processor time that it took. */
export async function cost(stage, work) {
  const [before, began] = [await stage.processorSeconds(), performance.now()];
  const result = await work();
  const ms = performance.now() - began;
  return { ...result, ms, processorSeconds: (await stage.processorSeconds()) - before };
}

/** Cases, rules and watchlists follow what is stored, and their work belongs to its cost. */
export function calm(stage) {
  const isCalm = async () => (await cost(stage, () => delay(400))).processorSeconds < 0.08;
  return until("the server to calm down", isCalm, 0);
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
    if (round >= warmUp) await delay(pauseMs);
  }
  return Object.fromEntries(Object.entries(times).map(([name, own]) => [name, spread(own)]));
}
