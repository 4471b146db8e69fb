// Rewrites a bug's stack trace to point at the source files.

import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packagePath } from '../../base/package.ts';

/** "at name (file:line:column)" or "at file:line:column". A module's file is a URL, and a script's is a path. */
const FRAME = /^( +at (?:async )?(?:[^(/\\\n]+ \()?)(.+\.m?js):(\d+):(\d+)(?=\)?$)/gm;
const BUNDLE_FOLDER = /^(scripts|modules)-\w+$/;

/**
 * Points the bundle's frames at the TypeScript they came from, by the maps that bin/build.js leaves beside it.
 * Node's --enable-source-maps would read every map at start-up, and does not cover cached scripts.
 */
export function withSourceLines(stack: string): string {
  const maps = new Map<string, SourceMap | undefined>();
  return stack.replace(FRAME, (frame, opening: string, file: string, line: string, column: string) => {
    if (!maps.has(file)) maps.set(file, sourceMapOf(file));
    const entry = maps.get(file)?.findEntry(Number(line) - 1, Number(column) - 1);
    if (!entry || !('originalSource' in entry) || !entry.originalSource) return frame;
    return `${opening}${packagePath(entry.originalSource)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  });
}

/** A frame without a usable map is printed as it is: one failure must not hide another. */
function sourceMapOf(file: string): SourceMap | undefined {
  try {
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    // An installed package may have maps too, with paths relative to somewhere else.
    if (!BUNDLE_FOLDER.test(basename(dirname(path)))) return undefined;
    return new SourceMap(JSON.parse(readFileSync(`${path}.map`, 'utf8')));
  } catch {
    return undefined;
  }
}
