import { isRefusedQuery, isTooLarge, refusedWith } from "@/lib/upstream/failure";

/** The most records that one response may contain. */
export const MAX_PAGE_SIZE = 3_000;

/** The largest size that the vendor accepts is not published, so sizes are tried, largest first. */
export class PageSize<Size> {
  private accepted = 0;

  constructor(private readonly sizes: readonly [Size, ...Size[]]) {}

  /** A smaller size is kept only once it has worked, since a refusal may have another cause. */
  async ask<Page>(read: (size: Size) => Promise<Page>): Promise<Page> {
    let refusal: unknown;
    for (const size of this.sizes.slice(this.accepted)) {
      // No size at all asks for everything, which cannot help where a page was too large.
      if (size === undefined && isTooLarge(refusal)) break;
      try {
        const page = await read(size);
        this.accepted = Math.max(this.accepted, this.sizes.indexOf(size));
        return page;
      } catch (error) {
        if (!isRefusedQuery(error) && !refusedWith(error, 413) && !isTooLarge(error)) throw error;
        refusal ??= error;
      }
    }
    throw refusal;
  }
}
