import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { CallObserver } from "@/lib/upstream/transport";

/** A gauge as it stands at one scrape. */
export interface Reading {
  name: string;
  help: string;
  label?: string;
  /** Each with the value of its label, if there is one. */
  values: { of?: string; value: number }[];
}

const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30];

/** What this process has counted since it started. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly requests = new Counter({
    name: "parapet_http_requests_total",
    help: "Requests that have ended",
    labelNames: ["method", "route", "status"],
    registers: [this.registry],
  });
  private readonly requestSeconds = new Histogram({
    name: "parapet_http_request_duration_seconds",
    help: "Time from a request's headers to the end of its answer",
    labelNames: ["method", "route"],
    buckets,
    registers: [this.registry],
  });
  private readonly calls = new Counter({
    name: "parapet_upstream_calls_total",
    help: "Calls to the vendor, each repeat included",
    labelNames: ["service", "outcome"],
    registers: [this.registry],
  });
  private readonly restarts = new Counter({
    name: "parapet_job_thread_restarts_total",
    help: "Times that the thread of the background jobs has died",
    registers: [this.registry],
  });

  /** For a server only: these watchers cannot be stopped again. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry });
  }

  countRequest(labels: { method: string; route: string; status: number }, seconds: number): void {
    this.requests.inc(labels);
    this.requestSeconds.observe({ method: labels.method, route: labels.route }, seconds);
  }

  countJobThreadRestart(): void {
    this.restarts.inc();
  }

  readonly countCall: CallObserver = (service, outcome) => this.calls.inc({ service, outcome });

  /** The readings are not kept, so one that could not be taken is absent, and never old or 0. */
  async exposition(readings: readonly Reading[]): Promise<{ type: string; text: string }> {
    const scrape = Registry.merge([this.registry]);
    for (const { name, help, label, values } of readings) {
      const gauge = new Gauge({
        name,
        help,
        labelNames: label ? [label] : [],
        registers: [scrape],
      });
      for (const { of = "", value } of values) gauge.set(label ? { [label]: of } : {}, value);
    }
    return { type: scrape.contentType, text: await scrape.metrics() };
  }
}
