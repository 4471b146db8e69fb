import type { App } from '../../app/app.ts';
import { describeOrigin } from '../../base/status.ts';
import { oneLine, plural } from '../../base/text.ts';
import { describeAge } from '../../base/time.ts';
import type { Exchange } from '../../engine/store/session.ts';
import { noteRows, receivedRows, sentRows } from './rows.ts';

/** The session's earlier exchanges, then the greeting: last, so that they cannot push it off the screen. */
export async function openingRows(
  app: App,
  sessionId: string,
  history: Exchange[],
  columns: number,
): Promise<string[]> {
  const { origin } = await app.feeds();
  const facts = [
    `session ${oneLine(sessionId)}`,
    origin ? describeOrigin(origin) : 'live feeds',
    app.model?.main ?? (app.ownAssistant ? 'no model: set ANTHROPIC_API_KEY' : 'keywords, no model'),
  ];
  const earlier = history.flatMap(({ text, reply, at }) => [
    ...(text ? sentRows(text, columns) : []),
    // An old report of a fire must not pass for a new one.
    ...receivedRows(reply, columns, { below: `sent ${describeAge(app.store.now() - at)} ago` }),
    '',
  ]);
  const greeting = [
    `${app.ownAssistant?.name ?? 'RidgeText'} · ${facts.join(' · ')}`,
    history.length > 0
      ? `Not an emergency service. ${plural(history.length, 'earlier exchange')} above. Go on, /reset or /help.`
      : `Not an emergency service. ${app.ownAssistant ? `${app.ownAssistant.wordsFor({}).help} Or` : 'Try "fires near the PCT", or'} /help.`,
  ];
  return [...earlier, ...noteRows(greeting.join('\n'), columns)];
}
