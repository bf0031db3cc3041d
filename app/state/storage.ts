// Documents in IndexedDB. docs/formats.md describes the records.

import { createStore, promisifyRequest as done, get, set, type UseStore } from "idb-keyval";
import type { Contents, Listing } from "./document";
import { cut, join } from "./pieces";

/** Every key that starts so. An array sorts after any text. */
const under = (...start: string[]) => IDBKeyRange.bound(start, [...start, []]);
const idsIn = (keys: IDBValidKey[]) => keys.map((key) => (key as string[])[2] as string);

/** Files are stored as bytes, because Safari's private windows refuse a Blob. */
const storable = (value: unknown) => (value instanceof Blob ? value.arrayBuffer() : value);
const revived = (value: unknown) => (value instanceof ArrayBuffer ? new Blob([value]) : value);

/** What storage holds of a document: how many edits, and which pieces. */
export interface Held {
  edits?: number;
  pieces: Set<string>;
}

export class Storage {
  private opened?: UseStore;

  // Even naming the database throws where storage is denied.
  private get store(): UseStore {
    this.opened ??= createStore("hebblab-documents", "records");
    return this.opened;
  }

  async listings(): Promise<Listing[]> {
    return this.store("readonly", (records) => done(records.getAll(under("listing"))));
  }

  async read(key: string): Promise<[Listing, Contents] | undefined> {
    const [listing, top, keys, values] = await this.store("readonly", (records) =>
      Promise.all([
        done(records.get(["listing", key])),
        done(records.get(["contents", key])),
        done(records.getAllKeys(under("piece", key))),
        done(records.getAll(under("piece", key))),
      ]),
    );
    const pieces = new Map(idsIn(keys).map((id, n) => [id, revived(values[n])]));
    return listing && [listing, join(top, pieces) as Contents];
  }

  async held(key: string): Promise<Held> {
    const [listing, keys] = await this.store("readonly", (records) =>
      Promise.all([
        done<Listing | undefined>(records.get(["listing", key])),
        done(records.getAllKeys(under("piece", key))),
      ]),
    );
    return { edits: listing?.edits, pieces: new Set(idsIn(keys)) };
  }

  /** All or nothing. Only the pieces that `held` lacks are written. */
  async write(listing: Listing, contents: Contents, held: Held): Promise<Held> {
    const { key, edits } = listing;
    const { top, pieces } = cut(contents);
    const fresh = [...pieces].filter(([id]) => !held.pieces.has(id));
    const values = await Promise.all(fresh.map(([, value]) => storable(value)));
    const count = await this.store("readwrite", async (records) => {
      const finished = done(records.transaction);
      try {
        for (const [n, [id]] of fresh.entries()) records.put(values[n], ["piece", key, id]);
        for (const id of held.pieces) if (!pieces.has(id)) records.delete(["piece", key, id]);
        records.put(top, ["contents", key]);
        records.put(listing, ["listing", key]);
      } catch (error) {
        finished.catch(() => {});
        records.transaction.abort();
        throw error;
      }
      const counted = records.count(under("piece", key));
      records.transaction.commit(); // now, in case the page is about to close
      await finished;
      return counted.result;
    });
    // Another tab may have deleted the document since `held` was true.
    if (count !== pieces.size) return this.write(listing, contents, await this.held(key));
    return { edits, pieces: new Set(pieces.keys()) };
  }

  async remove(key: string): Promise<void> {
    await this.store("readwrite", (records) => {
      for (const kind of ["listing", "contents", "piece"]) records.delete(under(kind, key));
      return done(records.transaction);
    });
  }

  /** The keys of the format 1 drafts that have been made documents. */
  async adopted(): Promise<string[]> {
    return (await get(["adopted"], this.store)) ?? [];
  }

  async adopt(keys: string[]): Promise<void> {
    await set(["adopted"], keys, this.store);
  }
}
