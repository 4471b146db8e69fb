import { Command, Option } from 'commander';
import { packageVersion } from '../../base/package.ts';
import { addBulletin } from './bulletin.ts';
import { addChat } from './chat.ts';
import { examples, type Terminal } from './command.ts';
import { addCompletion } from './completion.ts';
import { addDemo } from './demo.ts';
import { addDoctor } from './doctor.ts';
import { addLayers } from './layers.ts';
import { addMaps } from './maps.ts';
import { addMcp } from './mcp.ts';
import { addPrompt } from './prompt.ts';
import { addQueue, addQueueKinds } from './queue.ts';
import { addRender } from './render.ts';
import { noticeRepeats } from './repeats.ts';
import { addReport } from './report.ts';
import { addServe } from './serve.ts';
import { addSessions } from './sessions.ts';
import { addSnapshot } from './snapshot.ts';
import { addTest } from './test.ts';
import { addTools } from './tools.ts';
import { addTrails } from './trails.ts';
import { addTurns } from './turns.ts';
import { repeatable } from './values.ts';
import { addWatchCommand } from './watch.ts';

export async function createProgram(terminal: Terminal, args: string[]): Promise<Command> {
  const program = new Command('ridgetext')
    .description(
      'Text a question about wildfires and trails; get a short answer and one map.\nNot an emergency service: in danger, use SOS or call 911.',
    )
    .version(packageVersion())
    .option('--session <session>', 'whose queue and conversation (default: "default")')
    .option('--json', 'print only JSON on stdout')
    .option('--data <dir>', 'read feeds from a replay folder')
    .option('--sample', 'read feeds from the bundled, invented sample')
    .option('--offline', 'contact nothing but loopback addresses')
    .option(
      '--base <base>',
      'auto, topo, satellite, terrain, atlas, mapbox[:STYLE], none, an XYZ URL, a tile folder or a .pmtiles file',
    )
    .addOption(new Option('--renderer <name>', 'canvas unless given; gl needs Chromium').choices(['canvas', 'gl']))
    .option('--allow <dir>', "a further folder, or URL prefix, for the model's tools", repeatable)
    .option('--source <file>', 'a module that exports sources or tools of your own; repeatable', repeatable)
    .option('--assistant <file>', 'a module that exports an assistant of your own, in place of ours')
    .option('--model <id>', 'the Claude model')
    .option('--small-model <id>', 'the one that reads each text and checks each reply, or none')
    .option('--prompt <file>', 'replaces the system prompt, which `ridgetext prompt` prints')
    .configureHelp({ showGlobalOptions: true, minWidthToWrap: 20 })
    .configureOutput({ outputError: () => undefined })
    .exitOverride()
    .addHelpText(
      'after',
      examples(
        'ridgetext demo',
        'ridgetext chat --sample "fires near Stevens Pass"',
        'ridgetext render --sample --trail PCT --fires -o map.jpg',
      ),
    );
  for (const add of [
    addChat,
    addQueue,
    addLayers,
    addRender,
    addReport,
    addWatchCommand,
    addBulletin,
    addMaps,
    addTrails,
    addTurns,
    addSessions,
    addTest,
    addPrompt,
    addSnapshot,
    addTools,
    addMcp,
    addServe,
    addDoctor,
    addDemo,
    addCompletion,
  ])
    add(program, terminal);
  // Sources are slow to load, and no other command needs them in order to read its arguments.
  if (args.includes('queue') && args[0] !== '__complete') await addQueueKinds(program, terminal, args);
  noticeRepeats(program, terminal.output);
  return program;
}
