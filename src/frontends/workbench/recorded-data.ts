// Gives a replay what its turn read. Asked for anything else, it answers from the same data if it can, or says that it cannot.

import { Ambiguous, type NamedError, SourceError, SystemError, sourceFailed, UserError } from '../../base/errors.ts';
import { hasAnswered } from '../../base/status.ts';
import type { Tape } from '../../base/tape.ts';
import { unanswered } from '../../engine/feeds/cached.ts';
import type { Feed, Fetched, Search } from '../../engine/feeds/feed.ts';
import type { Feeds } from '../../engine/feeds/feeds.ts';
import { searchSaved } from '../../engine/feeds/saved.ts';
import { withoutKeys } from '../../engine/tools/given-url.ts';
import { type FeedTake, keyOfSearch, type Recording, type Take } from '../../engine/turn/log/recorder.ts';
import { type Box, intersection } from '../../geo/box.ts';
import { LOOK_UP_KEYS, tapeLookUps } from '../../places/lookup.ts';

/** What to call an unrecorded look-up, by the first word of its key. */
const WANTED: Record<string, string> = { fire: 'the list of fires', trail: 'a trail', trails: 'a trail' };

export class RecordedData {
  /** What was asked for that the turn had not read. */
  readonly unrecorded = new Set<string>();
  readonly #recording: Recording;
  readonly #played = new Set<Take>();

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  readonly tape: Tape = (key) => this.#play(key, key.split(' ')[0]);

  /** `standIn` is the turn's replay folder, if that is still there, or else the live feeds with only their cache. */
  feeds(standIn: Feeds): Feeds {
    const { origin, folder, covers, onlyUsAndCanada } = this.#recording.feeds ?? standIn;
    const isSameData = !!folder && standIn.folder === folder;
    const hasGeocoded = this.#recording.takes.some(({ key }) => key.startsWith(LOOK_UP_KEYS.geocode));
    const unrecorded = (): Promise<never> => Promise.reject(notRecorded());
    // A trail's line is the same from one day to the next, so any copy will do. A list of fires is not.
    const lookUps = {
      ...standIn,
      fireList: isSameData ? standIn.fireList : unrecorded,
      geocode: hasGeocoded ? unrecorded : undefined,
    };
    return {
      ...tapeLookUps(lookUps, (key, read) => this.#play(key, WANTED[key.split(' ')[0]] ?? 'a place', read)),
      origin,
      folder,
      covers,
      onlyUsAndCanada,
      fetch: async <Data>(feed: Feed<Data>, search: Search) => {
        const otherwise = async () => ({
          fetched: await (isSameData && !feed.isLiveUnlessSaved
            ? standIn.fetch(feed, search)
            : this.#searchTakes(feed, search)),
        });
        return (await this.#play(keyOfSearch(feed, search), feed.name, otherwise)).fetched;
      },
    };
  }

  /** Recorded reads ("takes") with the same key are played in order, and the last repeats. */
  async #play<T>(key: string, what: string, otherwise?: () => Promise<T>): Promise<T> {
    const takes = this.#recording.takes.filter((take) => take.key === withoutKeys(key));
    const take = takes.find((each) => !this.#played.has(each)) ?? takes.at(-1);
    if (!take) {
      this.unrecorded.add(what);
      if (otherwise) return otherwise();
      throw notRecorded();
    }
    this.#played.add(take);
    if (take.error) throw revived(take.error);
    return take.value as T;
  }

  #searchTakes<Data>(feed: Feed<Data>, search: Search): Fetched<Data> {
    const { feeds, now } = this.#recording;
    const best = widestTake(this.#recording, feed.file, search);
    if (!best) {
      const { source } = unanswered(
        { name: feed.name },
        'unavailable',
        `${feed.name} was not read there in the recorded turn.`,
      );
      return { data: feed.format.empty(), sources: [source], warnings: [] };
    }
    const { data, sources, searched = best.search.box, origin } = best.fetched as Fetched<Data>;
    const saved = {
      data,
      sources,
      covers: searched,
      onlyUsAndCanada: !!feeds?.onlyUsAndCanada,
      now: origin?.now ?? now,
    };
    return { ...searchSaved(feed, search, { ...saved, name: 'the recorded turn' }), origin };
  }
}

function notRecorded(): SourceError {
  return sourceFailed('That was not read in the recorded turn.', 'Send the text again to read it afresh.');
}

export function feedTakes({ takes }: Pick<Recording, 'takes'>): FeedTake[] {
  return takes.filter(({ key, value }) => key.startsWith('feed ') && value).map(({ value }) => value as FeedTake);
}

/** The recorded read of a feed that covers most of a search. One that got an answer beats any that failed. */
export function widestTake(
  recording: Pick<Recording, 'takes'>,
  file: string,
  { box, hours = 0, onlyUrgent }: FeedTake['search'],
): FeedTake | undefined {
  const shared = ({ search }: FeedTake): number => areaOf(intersection(search.box, box));
  const answered = ({ fetched }: FeedTake): number => Number(fetched.sources.some(hasAnswered));
  return feedTakes(recording)
    .filter((take) => take.file === file && (take.search.hours ?? Infinity) >= hours && shared(take) >= 0)
    .filter((take) => onlyUrgent || !take.search.onlyUrgent)
    .sort((a, b) => answered(a) - answered(b) || shared(a) - shared(b))
    .at(-1);
}

function areaOf(box?: Box): number {
  return box ? (box[2] - box[0]) * (box[3] - box[1]) : -1;
}

function revived({ code, message, exitCode, words, ...details }: NonNullable<Take['error']>): NamedError {
  if (words !== undefined && details.candidates) return new Ambiguous(words, details.candidates);
  return new { 1: SystemError, 2: UserError, 3: SourceError }[exitCode](code, message, details);
}
