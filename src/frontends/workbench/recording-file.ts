// The model's answers to a test file, kept beside it as NAME.recording.json.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { messageOf, toOutputError, UserError } from '../../base/errors.ts';
import { ifPresent, writeWhole } from '../../base/files.ts';
import { checkFormat } from '../../engine/store/format.ts';
import { toUtf8 } from '../../formats/encoding.ts';

/** Versioned apart from the store: a recording is checked in, and shared with people who run other versions. */
const FORMAT = 1;

const ANSWER = z.object({
  role: z.enum(['reader', 'main', 'checker']),
  asked: z.object({ prompt: z.string(), tools: z.string(), messages: z.string() }).optional(),
  content: z.array(z.looseObject({ type: z.string() })).optional(),
  stop_reason: z.string().nullable().optional(),
  error: z.string().optional(),
});

const RECORDING = z.object({
  format: z.number(),
  /** Shown whenever it is played. */
  note: z.string().optional(),
  model: z.string(),
  smallModel: z.string().optional(),
  conversations: z.array(z.array(z.object({ say: z.string(), answers: z.array(ANSWER) }))),
});

export type RecordingFile = z.infer<typeof RECORDING>;

export function besideTest(path: string, ending: string): string {
  return `${path.replace(/\.ya?ml$/i, '')}.${ending}`;
}

export function recordingPath(testPath: string): string {
  return besideTest(testPath, 'recording.json');
}

export async function readRecording(testPath: string): Promise<RecordingFile | undefined> {
  const path = recordingPath(testPath);
  let recording: RecordingFile | undefined;
  try {
    const bytes = await ifPresent(readFile(path));
    recording = bytes && RECORDING.parse(JSON.parse(toUtf8(bytes).toString()));
  } catch (error) {
    const problem =
      error instanceof z.ZodError ? `${error.issues[0].path.join('.')}: ${error.issues[0].message}` : messageOf(error);
    throw new UserError('bad-test', `${basename(path)} is not a recording (${problem}).`, {
      hint: 'Make it again with --record, or delete it to test the keyword responder.',
    });
  }
  if (recording) checkFormat(recording.format, basename(path), FORMAT);
  return recording;
}

export async function writeRecording(testPath: string, recording: object): Promise<string> {
  const path = recordingPath(testPath);
  const text = `${JSON.stringify({ format: FORMAT, ...recording }, null, 2)}\n`;
  await writeWhole(path, text).catch((error) => Promise.reject(toOutputError(error, path)));
  return path;
}
