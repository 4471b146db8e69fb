import chalk, { Chalk } from 'chalk';
import { sharp } from '../../render/native.ts';

export type Graphics = 'iterm' | 'kitty' | 'blocks' | 'none';

export interface CellSize {
  columns: number;
  rows: number;
}

const KITTY_CHUNK = 4096;

export function graphicsOf(env: NodeJS.ProcessEnv = process.env, colorLevel: number = chalk.level): Graphics {
  if (env.NO_COLOR || colorLevel === 0) return 'none';
  // tmux and screen swallow image protocols.
  if (env.TMUX || /^(screen|tmux)/.test(env.TERM ?? '')) return 'blocks';
  if (/^(iTerm\.app|WezTerm|mintty)$/.test(env.TERM_PROGRAM ?? '') || env.LC_TERMINAL === 'iTerm2') return 'iterm';
  return env.KITTY_WINDOW_ID || /kitty|ghostty/.test(env.TERM ?? '') ? 'kitty' : 'blocks';
}

/** Width over height. */
export async function aspectOf(file: string | Buffer): Promise<number> {
  const { width, height } = await sharp()(file).metadata();
  return width / height;
}

/** How many columns wide the image can be and still fit. A row is as high as two columns are wide. */
export async function columnsToFit(file: string | Buffer, { columns, rows }: CellSize): Promise<number> {
  return Math.max(1, Math.min(columns, Math.floor(rows * 2 * (await aspectOf(file)))));
}

/** The image itself where the terminal can show one, and coloured blocks elsewhere. Ends in a line break. */
export async function previewOf(file: string | Buffer, columns: number, graphics: Graphics): Promise<string> {
  if (graphics === 'none') return '';
  if (graphics === 'blocks') return asBlocks(file, columns);
  return `${await imageEscape(file, graphics, { columns })}\n`;
}

/** Draws the image at the cursor. With `rows` it keeps to them, whatever the shape of the font. */
export async function imageEscape(
  file: string | Buffer,
  graphics: 'iterm' | 'kitty',
  { columns, rows }: { columns: number; rows?: number },
): Promise<string> {
  const image = sharp()(file);
  if (graphics === 'iterm') {
    const jpeg = (await image.jpeg({ quality: 90 }).toBuffer()).toString('base64');
    return `\x1b]1337;File=inline=1;width=${columns}${rows ? `;height=${rows}` : ''}:${jpeg}\x07`;
  }
  const chunks = (await image.png().toBuffer()).toString('base64').match(new RegExp(`.{1,${KITTY_CHUNK}}`, 'g')) ?? [];
  const keys = `a=T,f=100,q=2,c=${columns},${rows ? `r=${rows},` : ''}`;
  return chunks
    .map((chunk, at) => `\x1b_G${at === 0 ? keys : ''}m=${Number(at < chunks.length - 1)};${chunk}\x1b\\`)
    .join('');
}

/** Each character is two pixels: its upper half, and the background below it. */
async function asBlocks(file: string | Buffer, columns: number): Promise<string> {
  const { data, info } = await sharp()(file)
    .resize(columns)
    .modulate({ saturation: 1.6 })
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const paint = new Chalk({ level: chalk.level === 3 ? 3 : 2 });
  const pixel = (x: number, y: number): [number, number, number] => {
    const at = (y * columns + x) * 3;
    return [data[at], data[at + 1], data[at + 2]];
  };
  let text = '';
  for (let y = 0; y + 1 < info.height; y += 2) {
    for (let x = 0; x < columns; x++) text += paint.rgb(...pixel(x, y)).bgRgb(...pixel(x, y + 1))('▀');
    text += '\n';
  }
  return text;
}
