// A test file: conversations in YAML, with what each reply must and must not be.
import { dirname, resolve } from 'node:path';
import { LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { messageOf, UserError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { packagePath } from '../../base/package.ts';
import { STATUSES } from '../../base/status.ts';
import { oneLine } from '../../base/text.ts';
import { DEVICES } from '../../engine/sms/parts.ts';
import { isBinary, NOT_TEXT, toUtf8 } from '../../formats/encoding.ts';
import { readInput } from '../../formats/input.ts';

const REGEX = /^\/(.+)\/([a-z]*)$/s;

/** Between slashes, words are a regular expression. Either way they match in any letter case. */
export function matcherOf(words: string): (text: string) => boolean {
  const [, source, flags] = REGEX.exec(words) ?? [];
  const plain = (text: string): string => oneLine(text).normalize().toLowerCase();
  const regex = source ? new RegExp(source, `${flags.replace(/[igy]/g, '')}i`) : undefined;
  return (text) => (regex ? regex.test(text) : plain(text).includes(plain(words)));
}

// The file is read with every scalar as text, or YAML would make mile 2410.0 a number and lose its zero.
const text = z.string('Expected text; put it in quotes if it holds ": "').trim().min(1, 'Expected some text');
const number = text.pipe(z.coerce.number<string>('Expected a number'));
const flag = z.stringbool({ error: 'Expected true or false' });
const oneOf = <const T extends readonly [string, ...string[]]>(names: T) => text.toLowerCase().pipe(z.enum(names));
const oneOrMore = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
const words = text.superRefine((value, context) => {
  try {
    matcherOf(value);
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});
const point = z.tuple([number.pipe(z.number().min(-90).max(90)), number.pipe(z.number().min(-180).max(180))]);
const minutes = number.pipe(z.number().min(0).max(100_000));

const EXPECT = z
  .strictObject({
    tools: oneOrMore(text),
    notTools: oneOrMore(text),
    contains: oneOrMore(words),
    lacks: oneOrMore(words),
    firstPart: oneOrMore(words),
    responder: oneOrMore(oneOf(['model', 'keywords', 'fixed'])),
    status: oneOf(STATUSES),
    map: flag,
    emergency: flag,
    maxParts: number,
    maxLength: number,
    gsm: flag,
    position: point,
    notWarnings: oneOrMore(text.toLowerCase()),
  })
  .partial();

const GIVEN = z
  .strictObject({
    position: point,
    positionName: text,
    minutesAgo: minutes,
    near: point,
    heading: oneOf(['north', 'south']),
    trail: text,
    language: text,
    units: oneOf(['mi', 'km']),
    layersMade: number.pipe(z.int().min(0)),
    mapsMade: number.pipe(z.int().min(0)),
    exchanges: z.array(z.strictObject({ say: text, reply: text })),
  })
  .partial();

const TURNS = z
  .array(
    z.strictObject({
      say: text.pipe(z.string().max(LIMITS.messageCharacters)),
      minutesLater: minutes.optional(),
      expect: z.preprocess((value) => value || undefined, EXPECT.optional()),
    }),
    'Expected a list, each starting "- say:"',
  )
  .min(1);

const SETTINGS = z
  .strictObject({
    name: text,
    data: text,
    device: oneOf(DEVICES),
    tools: oneOf(['maps', 'data']),
    prompt: text,
    assistant: text,
    given: GIVEN,
    always: EXPECT,
  })
  .partial();

const FILE = SETTINGS.extend({
  turns: TURNS.optional(),
  conversations: z
    .array(SETTINGS.extend({ turns: TURNS }))
    .min(1)
    .optional(),
}).refine(({ turns, conversations }) => !turns !== !conversations, 'Expected either "turns" or "conversations"');

export type Expectations = z.infer<typeof EXPECT>;
export type Given = z.infer<typeof GIVEN>;

export interface TestConversation extends Omit<z.infer<typeof SETTINGS>, 'always'> {
  /** The file's `always`, and the conversation's own. */
  always: Expectations[];
  turns: (z.infer<typeof TURNS>[number] & { line: number })[];
}

export interface TestFile {
  /** The path as the user gave it. `path` is absolute. */
  shown: string;
  path: string;
  conversations: TestConversation[];
}

export async function readTestFile(shown: string, cwd: string): Promise<TestFile> {
  const path = resolve(cwd, shown);
  const refuse = (problem: string, line?: number): never => {
    throw new UserError(
      'bad-test',
      `${oneLine(shown)}${line ? `:${line}` : ''}: ${oneLine(problem).replace(/\.$/, '')}.`,
      {
        hint: 'docs/reference/test-files.md shows the format, and `ridgetext turns export` writes one to start from.',
      },
    );
  };
  const utf8 = toUtf8((await readInput(shown, { cwd })).bytes);
  if (isBinary(utf8)) refuse(`It ${NOT_TEXT}`);
  const lineCounter = new LineCounter();
  const document = parseDocument(utf8.toString().replace(/\r\n?/g, '\n'), {
    schema: 'failsafe',
    merge: true,
    lineCounter,
    prettyErrors: false,
  });
  const lineOf = (keys: PropertyKey[]): number => {
    const start = Object(document.getIn(keys, true)).range?.[0];
    return start !== undefined || keys.length === 0 ? lineCounter.linePos(start ?? 0).line : lineOf(keys.slice(0, -1));
  };
  for (const { code, message, pos } of document.errors)
    refuse(
      code === 'MULTIPLE_DOCS' ? 'In place of ---, list them under "conversations"' : message,
      lineCounter.linePos(pos[0]).line,
    );
  let contents: unknown;
  try {
    contents = document.toJS();
  } catch (error) {
    refuse(messageOf(error));
  }
  const { data, error } = FILE.safeParse(contents ?? {});
  if (!data) {
    const [issue] = error.issues;
    const keys = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
    const name = issue.path.findLast((key) => typeof key === 'string');
    return refuse(`${name ? `${name}: ` : ''}${issue.message}`, lineOf(keys));
  }

  const { turns = [], conversations, ...shared } = data;
  const beside = (name?: string): string | undefined => name && resolve(dirname(path), name);
  return {
    shown,
    path,
    conversations: (conversations ?? [{ turns, always: undefined }]).map((own, index) => {
      const { data: folder, prompt, assistant, ...settings } = { ...shared, ...own };
      const keys = conversations ? ['conversations', index, 'turns'] : ['turns'];
      return {
        ...settings,
        data: folder?.toLowerCase() === 'sample' ? packagePath('samples') : beside(folder),
        prompt: beside(prompt),
        assistant: beside(assistant),
        always: [shared.always ?? {}, own.always ?? {}],
        turns: own.turns.map((turn, at) => ({ ...turn, line: lineOf([...keys, at]) })),
      };
    }),
  };
}
