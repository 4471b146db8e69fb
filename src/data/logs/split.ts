const CHUNK_BYTES = 1 << 20;
const MOST_LINES_IN_OBJECT = 1000;

type Visit = (line: string, number: number) => void;

/** Decodes a little at a time: as one string, a single emoji would double the size of the whole file. */
function eachLine(utf8: Buffer, visit: Visit): void {
  let number = 0;
  for (let start = 0; start < utf8.length; ) {
    const end = utf8.indexOf(0x0a, start + CHUNK_BYTES) + 1 || utf8.length;
    const text = utf8.toString('utf8', start, end);
    const lines = text.split(text.includes('\r') ? /\r\r?\n|[\r\n]/ : '\n');
    if (lines.at(-1) === '') lines.pop();
    for (const line of lines) visit(line, ++number);
    start = end;
  }
}

/** Visits each line. JSON that was indented or saved as an array comes as one line for each object. */
export function eachRecord(utf8: Buffer, visit: Visit): void {
  const start = utf8.toString('latin1', 0, 200);
  const isJson = /^\s*(?:\[\s*)?\{\s*"/.test(start);
  const items = isJson && /^\s*\[/.test(start) && parsed(utf8.toString());
  if (Array.isArray(items)) for (const [at, item] of items.entries()) visit(flat(item), at + 1);
  else if (isJson) eachObject(utf8, visit);
  else eachLine(utf8, visit);
}

function eachObject(utf8: Buffer, visit: Visit): void {
  let held: string[] = [];
  let first = 0;
  function release(): void {
    for (const [at, line] of held.entries()) visit(line, first + at);
    held = [];
  }
  eachLine(utf8, (line, number) => {
    if (line.startsWith('{') || held.length > MOST_LINES_IN_OBJECT) release();
    if (held.length === 0 && line.trimEnd() !== '{') return visit(line, number);
    if (held.push(line) === 1) first = number;
    if (!line.startsWith('}')) return;
    held = [held.join('')];
    release();
  });
  release();
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Something nested too deeply to write out becomes a line that is not understood. */
function flat(item: unknown): string {
  try {
    return JSON.stringify(item);
  } catch {
    return '{';
  }
}
