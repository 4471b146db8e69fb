import { link, mkdir, readdir, readFile, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errnoOf } from '../../base/errors.ts';
import { ifPresent, isTemporary, PRIVATE, temporaryNameBeside, writeSynced } from '../../base/files.ts';
import type { Clock } from '../../base/time.ts';
import type { Records, StoredRecord, Tidy } from './backend.ts';
import { removeIfAbandoned, sweepEach } from './file-blobs.ts';
import { digestOf } from './keys.ts';

/**
 * A record is a folder of numbered versions, and the highest is current. A writer claims the next number
 * with link(), which fails if it is taken, so there is no lock to go stale.
 *
 * Pruning frees old numbers, and a slow writer must not claim one. It cannot: it checks that its version is
 * still current after writing its temporary file, and whoever prunes later removes temporary files first.
 */
export class FileRecords implements Records {
  readonly #folder: string;
  readonly #now: Clock;

  constructor(folder: string, now: Clock) {
    this.#folder = folder;
    this.#now = now;
  }

  async read(key: string): Promise<StoredRecord> {
    const { version, text, keepUntil } = await readCurrent(join(this.#folder, digestOf(key)));
    return keepUntil > this.#now()
      ? { version, text, keepUntil: keepUntil < Infinity ? keepUntil : undefined }
      : { version };
  }

  swap(key: string, version: number, text: string, keepUntil: number | null): Promise<boolean> {
    return this.#swapIn(join(this.#folder, digestOf(key)), version, text, keepUntil);
  }

  async #swapIn(folder: string, version: number, text: string, keepUntil: number | null): Promise<boolean> {
    const path = join(folder, `${version + 1}.json`);
    const temporary = temporaryNameBeside(path);
    // Below, ENOENT means a lost race, to be tried again. Here it means a home that cannot be made.
    await mkdir(this.#folder, { recursive: true, mode: PRIVATE.folder });
    try {
      await writeSynced(temporary, `{"keepUntil":${keepUntil},"record":${text}}\n`, PRIVATE);
      if (currentVersion(await list(folder)) !== version) return false;
      await link(temporary, path);
    } catch (error) {
      const { syscall } = error as NodeJS.ErrnoException;
      if (errnoOf(error) === 'ENOENT' || (errnoOf(error) === 'EEXIST' && syscall === 'link')) return false;
      throw error;
    } finally {
      await rm(temporary, { force: true }).catch(() => undefined);
    }
    // The change has landed. If pruning fails, the next writer does it.
    await pruneBelow(folder, version + 1).catch(() => undefined);
    return true;
  }

  async all(): Promise<{ text: string }[]> {
    const records: { text: string }[] = [];
    await sweepEach(this.#folder, async (folder) => {
      const { text, keepUntil } = await readCurrent(folder);
      if (text !== undefined && keepUntil > this.#now()) records.push({ text });
    });
    return records;
  }

  async delete(key: string): Promise<void> {
    await rm(join(this.#folder, digestOf(key)), { recursive: true, force: true });
  }

  async sweep(tidy?: Tidy): Promise<void> {
    await sweepEach(this.#folder, async (folder) => {
      for (const file of (await list(folder)).filter(isTemporary)) await removeIfAbandoned(join(folder, file));
      const { version, text = '', keepUntil } = await readCurrent(folder);
      if (keepUntil > this.#now()) {
        const tidied = await tidy?.({ text });
        // A writer that gets there first has tidied it too.
        if (tidied) await this.#swapIn(folder, version, tidied, keepUntil < Infinity ? keepUntil : null);
        return;
      }
      await pruneBelow(folder, version + 1);
      // This fails, rightly, if the record came back to life meanwhile.
      await rmdir(folder).catch(() => undefined);
    });
  }
}

async function list(folder: string): Promise<string[]> {
  return (await ifPresent(readdir(folder))) ?? [];
}

function versionOf(name: string): number {
  return Number(/^([1-9]\d*)\.json$/.exec(name)?.[1] ?? 0);
}

function currentVersion(names: string[]): number {
  return Math.max(0, ...names.map(versionOf));
}

async function readCurrent(folder: string): Promise<{ version: number; text?: string; keepUntil: number }> {
  for (;;) {
    const version = currentVersion(await list(folder));
    if (version === 0) return { version, keepUntil: 0 };
    const file = await ifPresent(readFile(join(folder, `${version}.json`), 'utf8'));
    if (file === undefined) continue;
    // A damaged file is handed on as it is, and kept, for its owner to report.
    const [, keepUntil = 'null', text = file] = /^\{"keepUntil":(\d+|null),"record":(.*)\}\s*$/s.exec(file) ?? [];
    return { version, text, keepUntil: keepUntil === 'null' ? Infinity : Number(keepUntil) };
  }
}

async function pruneBelow(folder: string, version: number): Promise<void> {
  const names = await list(folder);
  const old = names.filter((name) => versionOf(name) > 0 && versionOf(name) < version);
  for (const name of [...names.filter(isTemporary), ...old]) await rm(join(folder, name), { force: true });
}
