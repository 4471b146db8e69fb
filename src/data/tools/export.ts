import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { link, lstat, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import { errnoOf, toOutputError, UserError } from '../../base/errors.ts';
import { ifPresent, temporaryNameBeside, writeSynced, writeWhole } from '../../base/files.ts';
import { warningField } from '../../base/result.ts';
import { clipped } from '../../base/text.ts';
import { DAY } from '../../base/time.ts';
import { updateRecord } from '../../engine/store/backend.ts';
import { type ActionContext, action } from '../../engine/tools/tool.ts';
import { reachablePath } from '../../formats/input.ts';
import type { Table } from '../../tables/table.ts';
import { FORMATS } from '../../tables/write.ts';
import { datasetId, datasetOf, inheritedWarnings } from './datasets.ts';

/** How long an export's digest is kept, so that an unchanged export can be replaced without `overwrite`. */
const REMEMBERED_FOR = 400 * DAY;
const CHUNK_CHARACTERS = 1_000_000;

export const exportDataset = action({
  name: 'export_dataset',
  description: 'Write a whole dataset to a .csv, .json or .md file in the working folder.',
  input: z.strictObject({
    datasetId,
    path: z
      .string()
      .min(1)
      .max(1000)
      .refine((path) => !/\p{Cc}/u.test(path), 'must hold no control characters'),
    overwrite: z.boolean().optional().describe('Only if the user asked to replace the file'),
  }),
  effect: 'overwrites',
  isLocal: true,
  async run({ datasetId, path, overwrite }, context) {
    const shown = clipped(path, 200);
    const target = await reachablePath(path, context.files);
    // The format goes by the resolved path, so that a link named out.csv cannot rewrite a script.
    const write = writerOf(target, shown);
    const dataset = await datasetOf(context, datasetId);
    const chunks = toChunks(write(dataset.table));
    // Goes through the tape, so that a replay writes nothing.
    await context.services.tape(`export ${path}`, () => save(chunks, { target, shown, overwrite }, context));
    const { rowCount, columns } = dataset.table;
    const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    const warnings = inheritedWarnings(dataset);
    const written = { path: clipped(target, 600), rowCount, columnCount: columns.length, bytes };
    return {
      result: { status: 'exported', ...written, ...warningField(warnings) },
      details: { keptBytes: bytes, warnings },
    };
  },
});

async function save(
  chunks: Buffer[],
  { target, shown, overwrite }: { target: string; shown: string; overwrite?: boolean },
  { workspace: { store }, signal }: ActionContext,
): Promise<void> {
  const { records } = store.backend;
  const record = `export:${target}`;
  const { text: lastDigest } = await records.read(record);
  try {
    const existing = await ifPresent(lstat(target));
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: 'EISDIR' });
    // An export that someone has since edited is theirs.
    const isOurs = lastDigest && existing?.isFile() && (await digestOf(createReadStream(target))) === lastDigest;
    if (existing && !isOurs && !overwrite) throw alreadyThere(shown);
    signal?.throwIfAborted();
    await (existing ? writeWhole(target, chunks) : writeNew(target, chunks, shown));
  } catch (error) {
    throw toOutputError(error, shown);
  }
  const noted = { text: await digestOf(chunks), keepUntil: store.now() + REMEMBERED_FOR, result: null };
  // The file is written. Failing to note that costs only a later `overwrite`.
  await updateRecord(records, record, () => noted).catch(() => undefined);
}

function writerOf(target: string, shown: string): (table: Table) => Iterable<string> {
  const extension = extname(target).slice(1).toLowerCase();
  if (Object.hasOwn(FORMATS, extension)) return FORMATS[extension as keyof typeof FORMATS];
  throw new UserError('bad-output', `${shown} is not a CSV, JSON or Markdown file.`, {
    hint: 'End the name with .csv, .json or .md.',
  });
}

/** A large table is longer than any one string may be. */
function toChunks(lines: Iterable<string>): Buffer[] {
  const chunks: Buffer[] = [];
  let pending = '';
  for (const line of lines) {
    pending += line;
    if (pending.length < CHUNK_CHARACTERS) continue;
    chunks.push(Buffer.from(pending));
    pending = '';
  }
  return [...chunks, Buffer.from(pending)];
}

async function digestOf(chunks: AsyncIterable<Buffer> | Buffer[]): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** Unlike a rename, a link fails if someone has made the file meanwhile. */
async function writeNew(target: string, chunks: Buffer[], shown: string): Promise<void> {
  const temporary = temporaryNameBeside(target);
  await writeSynced(temporary, chunks);
  try {
    await link(temporary, target);
  } catch (error) {
    if (errnoOf(error) === 'EEXIST') throw alreadyThere(shown);
    // Memory sticks and some network drives have no links.
    await writeWhole(target, chunks);
  } finally {
    await rm(temporary, { force: true });
  }
}

function alreadyThere(shown: string): UserError {
  return new UserError('file-exists', `${shown} exists, and is not an unchanged export of ours.`, {
    hint: 'Choose another name, or set overwrite if the user wants it replaced.',
  });
}
