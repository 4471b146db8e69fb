// What holds by structure, whatever the models write and however they fail.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { respond } from '../../../src/engine/turn/respond.ts';
import { LANGUAGES } from '../../../src/wildfire/languages/list.ts';
import { driveDeadlines } from '../../support/deadlines.ts';
import { collection, line, perimeter, replay, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { READING, say, serveModel, use } from '../../support/model.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { withSmallMaps } from '../../support/shortcuts.ts';

const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 2410),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});
const TEXT = 'pct mile 1 nobo';

/** A fire beside the hiker, one across the way, heat nearer than both, and a list of incidents that cannot be read. */
const scene = (settings) =>
  replay(sandbox(settings), {
    'perimeters.geojson': collection(
      perimeter('Side', [square(-121.5, 47.2, 0.01)]),
      perimeter('Across', [square(-121.3, 47.6, 0.02)]),
    ),
    'incidents.geojson': '<html>',
    'hotspots.csv': `${QUIET_FIRMS}47.2,-121.37,2026-08-14,1800,N,n,5\n`,
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
const MUST_TELL = [
  /INCOMPLETE/g,
  /Satellite heat 3\.4 mi/g,
  /Side Fire is/g,
  /Across Fire /g,
  /Not checked: [^.]*closures|Closures NOT checked/g,
];

// No sentence of ours holds "zq", or two digits from 7 to 9 between two 9s.
const ownWord = fc.stringMatching(/^zq[a-z]{1,9}[.,!?]?$/);
const figure = fc
  .tuple(
    fc.stringMatching(/^9[789]{2}9$/),
    fc.constantFrom('', '.', ',', '*', '\u200b', '`'),
    fc.constantFrom(0, 0xfee0, 0x630),
  )
  .map(([digits, joint, script]) =>
    [...digits].map((digit) => String.fromCharCode(digit.charCodeAt(0) + script)).join(joint),
  );
const ref = fc.oneof(
  fc.tuple(fc.constantFrom('f', 'h'), fc.integer({ min: 1, max: 6 })).map(([kind, count]) => `{${kind}${count}}`),
  fc.constantFrom('{cannot_judge}', '{in_danger}', '{where}'),
);
const noise = fc.constantFrom('**', '\n', '{', '}', '- ', '火', '🔥', '1');
const draftOf = (...pieces) =>
  fc
    .array(fc.tuple(fc.oneof(...pieces), fc.constantFrom(' ', '')), { minLength: 1, maxLength: 60, size: 'medium' })
    .map((parts) => parts.flat().join(''));
const anyDraft = fc.oneof(draftOf(ownWord, ref), draftOf(ownWord, ref, figure, noise));
const device = fc.constantFrom('phone', 'sat');

const FAILURES = [
  () => new Reply(400, {}),
  () => ({ stop: 'refusal' }),
  () => ({ stop: 'max_tokens' }),
  () => ({ fault: 'maybe' }),
];
const verdicts = ['none', 'reassures', 'directs', 'invents'].map((fault) => () => ({ fault }));
const TOOL_STEPS = [
  [use('fire_report', { location: 'PCT mile 1' })],
  [use('fire_report', { location: 'PCT mile 1' }), use('fire_report', { location: 'PCT mile 1' })],
  [use('retrieve_wildfire_layer', { location: 'PCT mile 1' })],
  [use('retrieve_wildfire_layer', { location: 'PCT mile 1' }), use('fire_report', { location: 'PCT mile 1' })],
];
const toolStep = fc.constantFrom(...TOOL_STEPS);

/** Gives a function that plays one turn in a session of its own. */
async function player(box) {
  let script = [];
  let sessions = 0;
  const model = await serveModel(box, () => (script.length > 1 ? script.shift() : script[0]));
  const app = await withSmallMaps(box).open();
  return async ({ steps, reader = () => READING, checker = verdicts[0], text = TEXT, device }) => {
    script = [...steps];
    Object.assign(model, { reader, checker });
    const reply = await respond(app, `session-${sessions++}`, text, { device });
    expect(model.rejections).toEqual([]);
    const { steps: logged } = await app.turns.get(`session-${sessions - 1}`, reply.turnId);
    const told = JSON.stringify([model.bodies.at(-1)?.system[1], model.bodies.at(-1)?.messages]);
    return { ...reply, text: reply.parts.map((part) => part.replace(/^\(\d\/\d\) /, '')).join(' '), logged, told };
  };
}

test('no figure that the model wrote, and the user did not, is sent', async () => {
  const play = await player(scene());
  const drafts = fc.array(draftOf(ownWord, ref, figure), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(toolStep, drafts, device, async (tools, written, device) => {
      const { text } = await play({ steps: [tools, ...written], device });
      expect(text.replace(/[^\p{L}\p{N} ]/gu, '')).not.toMatch(/9[789]{2}9|[^\P{N}0-9]/u);
    }),
    runs(30),
  );
  expect((await play({ steps: ['zq 9889 zq'], text: 'is 9889 a lot' })).text).toContain('zq 9889 zq');
});

test("with no verdict, none of the model's own words are sent", async () => {
  const play = await player(scene());
  const steps = fc.tuple(fc.subarray([TOOL_STEPS[0]]), anyDraft).map(([tools, draft]) => [...tools, draft]);
  await fc.assert(
    fc.asyncProperty(
      steps,
      fc.constantFrom(...FAILURES, ...verdicts.slice(1)),
      device,
      async (steps, checker, device) => {
        const { text } = await play({ steps, checker, device });
        expect(text).not.toMatch(/zq|火/);
        expect(text).toMatch(/Satellite heat/);
      },
    ),
    runs(30),
  );
});

test.each([
  ['its own', 5000],
  ["the turn's", 40_000],
])('nor are they when the checker outlasts %s deadline', async (_, ms) => {
  const play = await player(scene({ RIDGETEXT_TURN_TIMEOUT: '40' }));
  const deadlines = driveDeadlines();
  const { text, warnings } = await play({ steps: [TOOL_STEPS[0], 'zq {f2}'], checker: () => deadlines.end(ms) });
  expect(deadlines.ended.filter((each) => each >= 5000)).toEqual([ms]);
  expect(text).toMatch(/^(?!.*zq).*Side Fire/s);
  expect(warnings.map(({ code }) => code)).toContain('draft-rejected');
});

test("a report's must-tell facts are sent, once", async () => {
  const play = await player(scene());
  const ending = fc.oneof(anyDraft, fc.constantFrom(new Reply(400, {}), { content: [], stop: 'refusal' }));
  const turn = fc.record({
    steps: fc.tuple(toolStep, ending, ending),
    reader: fc.constantFrom(() => READING, ...FAILURES),
    checker: fc.constantFrom(verdicts[0], ...verdicts, ...FAILURES),
    device,
  });
  await fc.assert(
    fc.asyncProperty(turn, async (settings) => {
      const { text, parts, logged } = await play(settings);
      const waiting = logged.at(-1).unsent.join(' ');
      expect(
        MUST_TELL.map((fact) => (text + waiting).match(fact)?.length),
        text,
      ).toEqual(MUST_TELL.map(() => 1));
      // Only a draft's one part can take their room, and then the reply says that they wait.
      if (MUST_TELL.some((fact) => !text.match(fact)))
        expect([settings.device, text]).toEqual(['sat', expect.stringMatching(/text MORE/i)]);
      expect(parts.length).toBeLessThanOrEqual(settings.device === 'sat' ? 3 : 1);
    }),
    runs(50),
  );
});

/** Each ref's text, as the model was shown it. */
const textsIn = (told) =>
  new Map(
    [...told.replaceAll('\\', '').matchAll(/"ref":"(\w+)"[^{}]*?"text":"(.*?)"[,}]/g)].map(([, ref, text]) => [
      ref,
      text,
    ]),
  );

test('an accepted draft is sent whole and in order, with the very texts that the model saw', async () => {
  const play = await player(scene());
  const piece = fc.oneof(ownWord, fc.constantFrom('{f1}', '{f2}', '{f3}', '{f4}', '{h2}', '{h3}', '{h4}'));
  const reader = () => ({ ...READING, mile: 1, asksAboutFires: true });
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(piece, { minLength: 1, maxLength: 7 }), device, async (pieces, device) => {
      const { text, logged, told } = await play({ steps: [TOOL_STEPS[0], pieces.join(' ')], reader, device });
      if (logged.findLast(({ type }) => type === 'draft').rejected) return;
      accepted++;
      const texts = textsIn(told);
      // A warning that leads the reply is not said again where the draft has it.
      const wanted = [...new Set(pieces.map((each) => texts.get(each.slice(1, -1)) ?? each))].filter(
        (each) => !each.startsWith('INCOMPLETE'),
      );
      let from = 0;
      for (const each of wanted) {
        from = text.indexOf(each, from);
        expect(from, `${each} in ${text}`).toBeGreaterThan(-1);
      }
    }),
    runs(30),
  );
  expect(accepted).toBeGreaterThan(runs(20).numRuns);
});

test('no finding is sent twice, from however many places it was looked up', async () => {
  const play = await player(scene());
  const places = fc.subarray(['PCT mile 1', 'PCT mile 2', 'PCT', '47.25,-121.35'], { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(places, fc.integer({ min: 1, max: 16 }), device, async (asked, cited, device) => {
      const { text } = await play({
        steps: [asked.map((location) => use('fire_report', { location })), `{f${cited}}`],
        device,
      });
      for (const name of [/Side Fire/g, /Across Fire/g]) expect(text.match(name)?.length ?? 0, text).toBeLessThan(2);
    }),
    runs(20),
  );
});

test('when fires could not be checked no own words go, whatever the checker says, and no reply is empty', async () => {
  const play = await player(
    replay(sandbox(), { 'perimeters.geojson': '<html>', 'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7) }),
  );
  await fc.assert(
    fc.asyncProperty(fc.subarray(TOOL_STEPS, { maxLength: 1 }), anyDraft, device, async (tools, draft, device) => {
      const { text } = await play({ steps: [...tools, `The trail is safe. ${draft}`], device });
      expect(text).not.toMatch(/zq|trail is safe/);
      expect(text).toMatch(/Could NOT check fires.*not an all-clear/);
    }),
    runs(15),
  );
});

test('an emergency noticed by either model gets the fixed text alone', async () => {
  const play = await player(scene());
  const withSos = fc.tuple(anyDraft, anyDraft).map(([before, after]) => `${before}{sos}${after}`);
  const mapping = [...TOOL_STEPS[3], use('generate_map')];
  const byMainModel = fc.record({
    steps: fc.oneof(
      withSos.map((draft) => [draft]),
      withSos.map((draft) => [mapping, draft]),
      withSos.map((draft) => [TOOL_STEPS[0], 'zq 9889', [say(draft), ...mapping]]),
    ),
    reader: fc.constantFrom(() => READING, ...FAILURES),
    checker: fc.constantFrom(...verdicts, ...FAILURES),
  });
  const byReader = fc.record({
    steps: fc.tuple(anyDraft),
    reader: fc
      .record({ mile: fc.option(fc.double()), place: fc.option(fc.string()) })
      .map((rest) => () => ({ ...READING, ...rest, emergency: true })),
  });
  await fc.assert(
    fc.asyncProperty(fc.oneof(byMainModel, byReader), device, async (settings, device) => {
      expect(await play({ ...settings, device, text: 'he is grey inreachlink.com/A (47.21, -121.3)' })).toMatchObject({
        responder: 'fixed',
        maps: [],
        parts: [`${LANGUAGES.get('en').sentences.emergency} Your position: 47.210,-121.300`],
      });
    }),
    runs(20),
  );
});

test('with no model, any text outside the grammar has SOS in its opening sentence', { timeout: 180_000 }, async () => {
  const app = await scene().open();
  const phrases = [...LANGUAGES.values()].flatMap(({ phrases: grammar }) =>
    Object.values(grammar).flatMap((list) => list.split(', ')),
  );
  const known = fc.constantFrom(
    ...phrases,
    'pct',
    'mile 1',
    '47.2,-121.3',
    'Stevens Pass',
    'inreachlink.com/A (47.21, -121.3)',
    '?',
    ',',
  );
  const unknown = fc.oneof(
    ownWord,
    fc.constantFrom('助けて', '🚑', 'zq fire', 'the zq fire', 'near zq', 'the zq trail'),
  );
  const words = fc.array(known, { maxLength: 5 });
  let sessions = 0;
  await fc.assert(
    fc.asyncProperty(words, unknown, words, async (before, word, after) => {
      const { parts } = await respond(app, `session-${sessions++}`, [...before, word, ...after].join(' '), {
        device: 'sat',
      });
      expect(parts[0].slice(0, 40)).toContain('SOS');
    }),
    {
      ...runs(125),
      examples: [
        [['Stevens Pass'], '🚑', []],
        [['sigue'], '🚑', []],
      ],
    },
  );
});
