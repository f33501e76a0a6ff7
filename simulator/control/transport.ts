import { z } from "zod";

export type Fields = Record<string, unknown>;

export class ControlTransport {
  constructor(private readonly url: string) {}

  protected async tell(name: string, input: Fields = {}): Promise<void> {
    await this.ask(name, z.unknown(), input);
  }

  protected async ask<Answer>(
    name: string,
    answer: z.ZodType<Answer>,
    input: Fields = {},
  ): Promise<Answer> {
    const response = await fetch(new URL(`/control/${name}`, this.url), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(input),
    });
    if (!response.ok) throw new Error(`The simulator refused ${name}: ${await response.text()}`);
    return answer.parse(await response.json());
  }
}
