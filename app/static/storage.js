// The file of saved battles, kept in IndexedDB in pieces, so that an action writes only a few.
// Tabs take turns under a lock, and each begins its turn by catching up with the others.
export const HOME = "/battles";
const FILE = `${HOME}/battles.sqlite3`;
const PIECE = 16_384;
const BLOCKED = "This browser will not let the app store anything, so battles cannot be saved. Allow storage for this site, or leave private browsing.";
const FULL = "This device's storage is full, so that was not done. Free some space, or delete old battles.";

export class Unsaved extends Error {}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const differ = (a, b) => a.length !== b.length || a.some((byte, at) => byte !== b[at]);

export class Keeper {
  #files;
  #db;
  #kept = new Uint8Array(); // the file as it is in lasting storage
  #revision = 0;

  constructor(files) {
    this.#files = files;
    files.mkdirTree(HOME);
  }

  // Gives the trouble, if there is any.
  async open() {
    try {
      const request = indexedDB.open("morale", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("file");
      this.#db = await result(request);
      this.#db.onclose = () => {
        this.#db = undefined;
      };
    } catch {
      return BLOCKED;
    }
  }

  // Resolves with the work's result once all that it changed is in lasting storage.
  async holding(work) {
    if (!this.#db) await this.open();
    const turn = async () => {
      if (this.#db) await this.#load();
      try {
        const done = work();
        if (this.#hasChanged()) await this.#save();
        return done;
      } catch (error) {
        this.#write();
        throw error;
      }
    };
    return this.#db ? navigator.locks.request("morale", turn) : turn();
  }

  // For long work that only reads, and so must not keep the lock.
  async catchUp() {
    await this.holding(() => {});
    await new Promise((resume) => setTimeout(resume)); // the lock is let go in a task of its own
  }

  async #load() {
    try {
      const store = this.#db.transaction("file").objectStore("file");
      const revision = (await result(store.get("revision"))) ?? 0;
      if (revision === this.#revision) return;
      const pieces = await result(store.getAll(IDBKeyRange.bound(0, Infinity)));
      this.#kept = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
      for (const [number, piece] of pieces.entries()) this.#kept.set(piece, number * PIECE);
      this.#revision = revision;
      this.#write();
    } catch {
      this.#db = undefined;
      throw new Unsaved("The saved battles could not be read just now, so that was not done. Try again.");
    }
  }

  #write() {
    this.#files.writeFile(FILE, this.#kept);
  }

  // SQLite counts every change in the file's head.
  #hasChanged() {
    if (!this.#files.analyzePath(FILE).exists) return false;
    const [head, stream] = [new Uint8Array(100), this.#files.open(FILE, "r")];
    const size = this.#files.read(stream, head, 0, head.length, 0);
    this.#files.close(stream);
    return differ(head.subarray(0, size), this.#kept.subarray(0, 100));
  }

  async #save() {
    if (!this.#db) throw new Unsaved(BLOCKED);
    const now = this.#files.readFile(FILE);
    const words = (bytes, at) => new Int32Array(bytes.slice(at, at + PIECE).buffer);
    try {
      const transaction = this.#db.transaction("file", "readwrite", { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const store = transaction.objectStore("file");
      try {
        for (let at = 0; at < now.length; at += PIECE) {
          if (differ(words(now, at), words(this.#kept, at))) store.put(now.slice(at, at + PIECE), at / PIECE);
        }
        store.delete(IDBKeyRange.bound(Math.ceil(now.length / PIECE), Infinity));
        store.put(this.#revision + 1, "revision");
      } catch (error) {
        ended.catch(() => {});
        transaction.abort(); // or what was put so far would be committed
        throw error;
      }
      await ended;
    } catch (error) {
      throw new Unsaved(error?.name === "QuotaExceededError" ? FULL : BLOCKED);
    }
    [this.#kept, this.#revision] = [now, this.#revision + 1];
  }
}
