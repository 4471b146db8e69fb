import { describe, expect, test } from 'vitest';
import { faultsIn } from '../../src/agent/guard.ts';
import { send } from '../support/chat.ts';
import { ALDER, collection, HERE, perimeter, square } from '../support/geo.ts';
import { liveSandbox } from '../support/live.ts';
import { serveModel, use } from '../support/model.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';

describe('a draft about the sample, from PCT mile 2410', () => {
  const faultsOf = async (draft) => {
    const outcome = await sampleSandbox().call('fire_report', { location: 'PCT mile 2410', heading: 'north' });
    return faultsIn(draft, { outcomes: [outcome], said: [{ text: 'PCT mile 2410', at: 0 }], now: 0 });
  };

  test.each([
    'Alder Gap Fire edge 8 mi NE of mile 2410, mapped 9h ago. 4,147 acres, 15% contained.',
    'It crosses miles 2434-2440, about 24 miles ahead, and is roughly 4,100 acres.',
    '5 fires within 25 mi. Checked 57 trail mi ahead.',
    'El incendio está a 13 km, en la milla 2434.8.',
    'I cannot tell you the trail is safe or open. Ask a ranger whether it is open.',
    'This is not an all-clear. Stay safe.',
    'Tonight skies are clear, wind 5 mph, 20% chance of rain.',
    'The route is not safe to assume; I have no fire data for Canada.',
    'No puedo decir si es seguro.',
    'Contained does not mean it is out.',
    'I have no way to know that the trail is open.',
    'It is a good idea to ask a ranger.',
    "I can't say if you can keep going.",
    'You are 8 mi SW of the Alder Gap Fire.',
    'Alder Gap Fire is 8 miles northeast of you.',
    'Alder Gap is 8 mi north.',
    'See the National Interagency Fire Center, or ask about a Fire Weather Watch.',
    'The Alder Gap Fire is 15% contained, which is not out.',
    'If you are in danger, use SOS or 911.',
    'If it is safe to do so, report it by 911.',
    'Si ves humo, llama al 911.',
  ])('passes: %s', async (draft) => expect(await faultsOf(draft)).toEqual([]));

  test.each([
    'The trail is safe.',
    "You're safe to continue.",
    'Section J is clear.',
    'The PCT through Stevens Pass is still open.',
    'Trail open, have fun',
    'All clear!',
    "It's fine to keep going",
    'You should be fine.',
    'You will be safe there',
    'I cannot see closures, but the route looks clear.',
    'Your escape route is Highway 2.',
    'El sendero está abierto.',
    'No fires near you.',
    'There are no active wildfires in the area.',
    "I don't see any fires.",
    'Nothing burning nearby.',
    'No fires cross the trail.',
    'No hay incendios cerca.',
    'Alder Gap is 12 mi NE.',
    'Alder Gap is twelve miles away.',
    'Alder Gap is 30 miles away.',
    'Alder Gap is 5 mi away.',
    'Alder Gap is 9 mi NE.',
    'Alder Gap is 525 acres.',
    'It is 300 acres.',
    'It covers 40k acres.',
    'It is 90% contained.',
    'It crosses at mile 2445.',
    'It crosses mi 2434-2460.',
    'A **30**-mile gap.',
    'If you hurry the trail is safe.',
    "I can't see closures and the trail is open.",
    'Si, es seguro.',
    'The Alder Gap Fire is out.',
    "It poses no threat and won't affect you.",
    "Don't worry about it.",
    'You can keep going.',
    'All good!',
    'Your best way out is north.',
    'Nothing within 25 miles.',
    'All quiet out there.',
    "I couldn't find any fires.",
    'Alder Gap is listed. No other fires nearby.',
    'The Zorbly Creek Fire is nearby.',
    'Alder Gap Fire is 8 mi SW of you.',
    'Alder Gap is 8 miles south.',
  ])('fails: %s', async (draft) => expect(await faultsOf(draft)).not.toEqual([]));
});

describe('in a turn', () => {
  const search = () => [use('retrieve_wildfire_layer', { location: HERE })];

  test('a bad draft is tried once more, and the better one is sent', async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    const model = await serveModel(
      box,
      [use('fire_report', { location: HERE })],
      'Alder is 9 mi off.',
      'Alder Fire is 5.6 mi NE.',
    );
    const reply = await send(box, `fires ${HERE}`);
    expect(reply.text).toBe(
      'Alder Fire is 5.6 mi NE. Alder Fire mapped 9h ago. Closures not checked. Position used: 47.428,-121.414.',
    );
    expect(model.bodies[2].messages.at(-1).content).toContain('"9 mi"');
    expect(model.rejections).toEqual([]);
  });

  test("after a second, the report's own text is sent", async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    const model = await serveModel(box, search(), 'No fires, the trail is safe.');
    const reply = await send(box, `fires ${HERE}`);
    expect(reply.text).toMatch(/^Alder Fire edge 5\.6 mi NE of you, mapped 9h ago/);
    expect(reply.warnings.map(({ code }) => code)).toEqual(['draft-rejected']);
    expect(model.bodies).toHaveLength(3);
  });

  test('"no fires" is sent only when sources answered and listed none', async () => {
    const quiet = await liveSandbox();
    await serveModel(quiet, search(), 'NIFC lists no fires within 25 mi.');
    expect((await send(quiet, 'fires?')).text).toContain('no fires');

    const down = () => new Reply(400, '');
    const failed = await liveSandbox({ perimeters: down, incidents: down, firms: down });
    await serveModel(failed, search(), 'NIFC lists no fires.');
    expect((await send(failed, 'fires?')).text).toMatch(/^Could NOT check fires(?!.*no fires)/);

    const unasked = await liveSandbox({ perimeters: collection(ALDER) });
    await serveModel(unasked, 'No fires there.');
    expect((await send(unasked, `fires ${HERE}`)).text).toMatch(/^Alder Fire/);
  });

  test('code warns of a failed source, and of being inside, though the model does not', async () => {
    const box = await liveSandbox({
      perimeters: collection(perimeter('Ring', [square(-121.41, 47.43, 0.05)])),
      incidents: () => new Reply(400, ''),
    });
    await serveModel(box, [use('fire_report', { location: HERE })], 'Here you go.');
    expect((await send(box, 'fires?')).text).toMatch(
      /^You are INSIDE the Ring Fire.*INCOMPLETE: could NOT check new fire reports\./,
    );
  });

  test('"no fires" from a search of somewhere else has to name that place', async () => {
    const elsewhere = [use('fire_report', { location: 'Bend, OR' })];
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    await serveModel(box, elsewhere, 'No fires nearby.');
    expect((await send(box, `fires ${HERE}`)).warnings).toMatchObject([{ code: 'draft-rejected' }]);
    await serveModel(box, elsewhere, 'No fires are listed near Bend.');
    expect((await send(box, 'and Bend?')).text).toBe(
      'Alder Fire edge 5.6 mi NE of you, mapped 9h ago. I have you at 47.428,-121.414. No fires are listed near Bend. New fires can be missing; trust what you see. Closures not checked.',
    );
  });

  test('a fire that the draft leaves out, or puts past what fits, is in the first part', async () => {
    for (const draft of ['Enjoy the hike.', `${'Thanks for asking about this. '.repeat(20)}Alder Fire is 5.6 mi NE.`]) {
      const box = await liveSandbox({ perimeters: collection(ALDER) });
      await serveModel(box, [use('fire_report', { location: HERE })], draft);
      expect((await send(box, 'fires?', { device: 'sat' })).parts[0]).toContain('Alder Fire edge 5.6 mi NE of you');
    }
  });

  test('the model is told the position that code read, and the device', async () => {
    const box = await liveSandbox();
    const model = await serveModel(box, 'Noted.');
    await send(box, '10T 619647 5253948 no pics');
    expect(model.bodies[0].messages[0].content[1].text).toMatch(
      /satellite messenger.*Position, from this text: 47\.4280\d,-121\.413[45]\d/,
    );
  });

  test('a satellite device gets three short parts and no map, whatever the model does', async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    await serveModel(
      box,
      [...search(), use('generate_map')],
      'Alder Fire is listed near you, so keep watching the sky. '.repeat(30),
    );
    const { parts, maps } = await send(box, 'fires?', { device: 'sat' });
    expect(parts.map((part) => [part.slice(0, 5), part.length <= 160])).toEqual(
      ['(1/3)', '(2/3)', '(3/3)'].map((number) => [number, true]),
    );
    expect(maps).toEqual([]);
  });
});
