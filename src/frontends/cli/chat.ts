import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { UserError } from '../../base/errors.ts';
import { oneOf } from '../../commands/options/kinds.ts';
import type { RespondOptions } from '../../engine/turn/respond.ts';
import { examples, type Invocation, onRun, type Terminal } from './command.ts';
import { parserOf, toolSetOption } from './values.ts';

interface ChatOptions extends RespondOptions {
  trace?: boolean;
}

const parseDevice = parserOf(oneOf({ phone: /^(phone|mms)$/i, sat: /^(sat|satellite)$/i }));

export function addChat(program: Command, terminal: Terminal): void {
  const command = program
    .command('chat')
    .description('text with RidgeText, as a hiker would')
    .argument('[message...]', 'send one message and exit; piped stdin is one message a line')
    .option('--device <device>', 'phone, or sat: 160-character parts and no map; remembered', parseDevice)
    .addOption(toolSetOption())
    .option('--trace', 'show each tool call and its result, on stderr or in the screen')
    .addHelpText(
      'after',
      examples(
        'ridgetext chat --sample',
        'ridgetext chat --sample --trace "show me wildfires near the PCT"',
        'ridgetext chat --sample --device sat --session hiker "pct mile 2410 nobo"',
        'echo "fires 47.6,-121.2" | ridgetext chat --sample --json',
      ),
    );
  // The screen shows its own progress.
  onRun(command, terminal, chat, process.stdin.isTTY && process.stdout.isTTY ? { progress: undefined } : {});
}

async function chat(invocation: Invocation, words: string[], options: ChatOptions): Promise<void> {
  const { output, signal } = invocation;
  if (words.length > 0) return exchange(invocation, words.join(' '), options);
  if (process.stdin.isTTY && process.stdout.isTTY && !output.isJson) return openScreen(invocation, options);
  for await (const line of createInterface({ input: process.stdin, signal })) {
    if (!line.trim()) continue;
    // --device applies only to the first line: the session remembers it, and a later line may change it.
    const forThisLine = { ...options };
    options.device = undefined;
    await exchange(invocation, line, forThisLine).catch((error) => {
      // One bad line must not cost the lines after it their replies.
      if (!(error instanceof UserError) || error.code !== 'bad-message') throw error;
      output.fail(error);
      process.exitCode = error.exitCode;
    });
  }
  signal.throwIfAborted();
}

async function openScreen(
  { app, sessionId, output, signal }: Invocation,
  { trace, ...options }: ChatOptions,
): Promise<void> {
  // A bad replay folder is better reported now than in the first bubble.
  await app.feeds();
  const [{ showChat }, { describeTrace }] = await Promise.all([
    import('../chat/screen.tsx'),
    import('../chat/summary.ts'),
  ]);
  // On the screen's own terminal, stderr would be drawn over. Redirected, it gets the trace as ever.
  if (trace && !process.stderr.isTTY)
    options.onEvent = (event) => event.type === 'tool-end' && output.note(describeTrace(event.outcome));
  return showChat({ app, sessionId, options, trace: trace && process.stderr.isTTY, signal });
}

async function exchange(
  { app, sessionId, output, signal }: Invocation,
  text: string,
  { trace, ...options }: ChatOptions,
): Promise<void> {
  const [{ respond }, { describeTrace }] = await Promise.all([
    import('../../engine/turn/respond.ts'),
    import('../chat/summary.ts'),
  ]);
  const reply = await respond(app, sessionId, text, {
    ...options,
    signal,
    onEvent: (event) => trace && event.type === 'tool-end' && output.note(describeTrace(event.outcome)),
  });
  // The picture goes first, or it would push the text off the screen.
  if (process.stdout.isTTY && !output.isJson) {
    const { graphicsOf, previewOf } = await import('../chat/preview.ts');
    for (const path of reply.maps)
      process.stdout.write(await previewOf(path, Math.min(60, process.stdout.columns || 60), graphicsOf()));
  }
  output.result(reply, () =>
    [...reply.parts.map(output.wrapped), ...reply.maps.map((path) => `Map: ${path}`)].join('\n'),
  );
  if (reply.responder === 'keywords' && !app.ownAssistant && process.stderr.isTTY)
    output.note('A keyword reply, not the AI model.');
  if (reply.device === 'sat' && !options.device && process.stderr.isTTY)
    output.note('No map: this session is a satellite messenger. --device phone switches.');
  if (reply.tools.some(({ name, result }) => name === 'start_watch' && !result.error))
    output.note('Alerts come only from `ridgetext watch check`, an open chat screen or `serve`.');
  output.warn(reply.warnings);
}
