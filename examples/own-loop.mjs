// Our tools in a loop of your own. It needs ANTHROPIC_API_KEY: node examples/own-loop.mjs "fires near the PCT?"
// Nothing checks this model's words, as `app.respond` would, so it is told to quote the facts.
import Anthropic from '@anthropic-ai/sdk';
import { createApp } from 'ridgetext';

const SYSTEM = `You answer hikers about wildfires. Each fact in a tool result has a text: quote it, and never retype its figures.
Never say that a route is safe, and never report a failed source as "no fires".`;
const MOST_REQUESTS = 10;

const app = await createApp({ sample: true });
const client = new Anthropic();
const messages = [{ role: 'user', content: process.argv[2] ?? 'Map the fires near the PCT.' }];

for (let request = 0; request < MOST_REQUESTS; request++) {
  const { content } = await client.messages
    .stream({ model: 'claude-sonnet-5-6', max_tokens: 4000, system: SYSTEM, tools: app.tools(), messages })
    .finalMessage();
  for (const { text } of content) if (text) console.log(text);
  const uses = content.filter(({ type }) => type === 'tool_use');
  if (uses.length === 0) break;

  // The calls fetch side by side, and take effect in this order. Each result is a few hundred bytes.
  const results = await Promise.all(uses.map(({ name, input }) => app.callTool(name, input, { session: 'own-loop' })));
  for (const { mapUrl } of results) if (mapUrl) console.log(`Map: ${mapUrl}`);
  const answers = results.map((result, at) => ({
    type: 'tool_result',
    tool_use_id: uses[at].id,
    content: JSON.stringify(result),
    is_error: 'error' in result,
  }));
  messages.push({ role: 'assistant', content }, { role: 'user', content: answers });
}
await app.close();
