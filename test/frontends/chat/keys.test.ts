import { expect, test } from 'vitest';
import { HERE, serveWfigs } from '../../support/geo.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { openScreen } from './open-screen.tsx';

const [UP, DOWN, RIGHT, LEFT] = ['A', 'B', 'C', 'D'].map((letter) => `\x1b[${letter}`);
const [BACKSPACE, DELETE, HOME, END] = ['\x7f', '\x1b[3~', '\x1b[H', '\x1b[F'];
const ctrl = (letter) => String.fromCharCode(letter.charCodeAt(0) - 96);

const TYPED = [
  ['backspaces', `pct mile 2491${BACKSPACE}${BACKSPACE}10\r`, ['pct mile 2410']],
  ['Ctrl-H', 'pct mile 2491\b\b10\r', ['pct mile 2410']],
  ['arrows', `fres${LEFT}${LEFT}${LEFT}i${RIGHT}${RIGHT}${RIGHT}${RIGHT}?\r`, ['fires?']],
  ['Home, Delete and End', `xfire${HOME}${BACKSPACE}${LEFT}${DELETE}${END}${DELETE}s\r`, ['fires']],
  ['Ctrl-A, D, E and W', `xfires here ${ctrl('a')}${ctrl('d')}${ctrl('e')}${ctrl('w')}now\r`, ['fires now']],
  ['Ctrl-U and K', `no${ctrl('u')}fires!${LEFT}${ctrl('k')}\r`, ['fires']],
  ['moves by word', 'fires PCT\x1b[1;5Dthe \x1bbnear \x1bf\x1bf?\r', ['fires near the PCT?']],
  ['Ctrl-C on a line', `no${ctrl('c')}fires\r`, ['fires']],
  ['history', `one\rtwo\r${UP}${UP}${UP}!\r`, ['one', 'two', 'one!']],
  ['a draft under the history', `one\rdra${UP}${DOWN}ft\r`, ['one', 'draft']],
  ['Tab', '/la\t\r/x\t\r', ['/layers', '/x']],
  ['characters of several code points', `a🇺🇸e\u0301🔥${LEFT}${BACKSPACE}${BACKSPACE}b\r`, ['ab🔥']],
  ['pasted lines', 'one\r\n\r\ntwo\n47.5\t-121.1\n', ['one', 'two', '47.5 -121.1']],
  ['pasted escape codes', '\x1b[200~\x1b[31mfi\x07\x9b\u202eres\x1b[201~\r', ['fires']],
];

test.each(TYPED)('reads %s alike in one read and in many', async (_, keys, sent) => {
  for (const reads of [[keys], [...keys]]) {
    const { conversation, type } = await openScreen(sandbox());
    for (const read of reads) type(read);
    expect(conversation.sent).toEqual(sent);
    await conversation.cancel();
  }
});

test('Ctrl-C cancels a turn and those that wait, and the next one works', async () => {
  const nifc = await serveWfigs({ perimeters: () => undefined });
  const { type, shows } = await openScreen(sandbox({ RIDGETEXT_URL_WFIGS: nifc.url }));
  type(`fires ${HERE}\rupdate\r`);
  await shows(/… \w+\(.*typing… \(1 more waiting/s);
  type(`${ctrl('c')}help\r`);
  await shows(/Cancelled\..*│ update │.*Cancelled\..*│ help │.*segment/s);
});

test('Ctrl-C in the same read as Enter cancels, and does not leave', async () => {
  const { type, shows, isListening } = await openScreen(sampleSandbox());
  type(`fires near the PCT\r${ctrl('c')}`);
  await shows(/Cancelled\./);
  expect(isListening()).toBe(true);
});

test.each(['/quit\r', '/EXIT\r', ctrl('c'), ctrl('d')])('%j leaves, and no key after it counts', async (keys) => {
  const { conversation, type, isListening } = await openScreen(sandbox());
  type(`${keys}hi\r`);
  expect([isListening(), conversation.sent]).toEqual([false, []]);
});

test('Tab completes commands and ids, which are listed as they are typed', async () => {
  const { type, shows, send } = await openScreen(sampleSandbox());
  await send('fires near the PCT', 'zoom in');
  type('/');
  await shows(/› \/ *\n {2}\/map .*\/quit$/);
  type('M');
  await shows(/\/map \[ID\]: show the last map/);
  type('\t\t');
  await shows(/› \/map map- *\n {2}map-1 {2}map-0$/);
  expect(await send('0')).toMatch(/^map-0: /);
});

test('a long paste is sent whole, and the prompt shows only its end', async () => {
  const { conversation, type, shows } = await openScreen(sandbox());
  const text = `${'word '.repeat(700)}end`;
  type(text);
  await shows(/›…[a-z\s]{150,250}end\s*$/);
  type('\r');
  expect(conversation.sent).toEqual([text]);
  await conversation.cancel();
});
