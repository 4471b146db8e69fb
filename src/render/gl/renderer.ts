import type { Browser, Page } from 'playwright-core';
import { messageOf, NamedError, SystemError } from '../../base/errors.ts';
import { oneLine, truncate } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import { type Canvas, skia } from '../native.ts';
import type { Renderer, Scene } from '../scene.ts';
import { fixedSite } from './assets.ts';
import { findBrowser, launch, openPage, type ServedFiles } from './browser.ts';
import { paintLabels } from './labels.ts';
import { drawInPage } from './page.ts';
import { Sprites } from './sprites.ts';
import { toStyle } from './style.ts';

/** MapLibre GL in headless Chromium. The browser starts with the first map, and stays warm until closed. */
export class GlRenderer implements Renderer {
  readonly #executable: string;
  readonly #deadlineMs: number;
  readonly #site: ServedFiles;
  #browser?: Promise<Browser>;
  #page?: Page;
  #lastMap: Promise<unknown> = Promise.resolve();
  #fail: (error: unknown) => void = () => undefined;

  constructor(env: Record<string, string | undefined>, deadlineMs: number) {
    this.#executable = findBrowser(env);
    this.#deadlineMs = deadlineMs;
    this.#site = fixedSite();
  }

  /** There is one page, so maps take turns. */
  render(scene: Scene, signal?: AbortSignal): Promise<Canvas> {
    const map = this.#lastMap.then(() => this.#render(scene, signal));
    this.#lastMap = map.catch(() => undefined);
    return map;
  }

  async close(): Promise<void> {
    const browser = this.#browser;
    [this.#browser, this.#page] = [undefined, undefined];
    await browser?.then((running) => running.close()).catch(() => undefined);
  }

  async #render(scene: Scene, signal?: AbortSignal): Promise<Canvas> {
    const wasWarm = !!this.#page;
    try {
      return await this.#withDeadline(this.#draw(scene), signal);
    } catch (error) {
      // Whatever state the page is in now, the next map must not inherit it.
      await this.close();
      signal?.throwIfAborted();
      if (error instanceof NamedError) throw error;
      // A reused browser may have died while idle, so the map is tried once more in a new one.
      if (wasWarm) return this.#render(scene, signal);
      throw failed(
        messageOf(error)
          .split('\n')[0]
          .replace(/^\w+\.\w+: (Error: )?/, ''),
      );
    }
  }

  async #withDeadline(work: Promise<Canvas>, signal?: AbortSignal): Promise<Canvas> {
    const failure = new Promise<never>((_, reject) => {
      this.#fail = reject;
    });
    const cancel = (): void => this.#fail(signal?.reason);
    const seconds = this.#deadlineMs / SECOND;
    const timer = setTimeout(
      () => this.#fail(failed(`it took more than ${seconds} s (RIDGETEXT_RENDER_TIMEOUT)`)),
      this.#deadlineMs,
    );
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) cancel();
    return Promise.race([work, failure]).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    });
  }

  async #draw(scene: Scene): Promise<Canvas> {
    const { view, keepOut = [] } = scene;
    const page = this.#page ?? (await this.#open());
    const sprites = new Sprites();
    const files: ServedFiles = new Map();
    const style = JSON.stringify(toStyle(scene, files, sprites));
    for (const [path, file] of files) this.#site.set(path, file);
    const png = await page.evaluate(drawInPage, { style, view, sprites: sprites.all, keepOut }).finally(() => {
      for (const [path, file] of files) if (this.#site.get(path) === file) this.#site.delete(path);
    });
    const canvas = skia().createCanvas(view.width, view.height);
    canvas.getContext('2d').drawImage(await skia().loadImage(png), 0, 0);
    paintLabels(canvas.getContext('2d'), scene);
    return canvas;
  }

  async #open(): Promise<Page> {
    const browser = launch(this.#executable, this.#deadlineMs);
    this.#browser = browser;
    const page = await openPage(await browser, this.#site, (error) => this.#fail(error));
    if (this.#browser === browser) this.#page = page;
    return page;
  }
}

function failed(reason: string): SystemError {
  return new SystemError(
    'render-failed',
    `The gl renderer failed: ${truncate(oneLine(reason), 200).replace(/\.$/, '')}.`,
    {
      hint: 'The queue is kept. Try again, run `ridgetext doctor`, or use --renderer canvas.',
    },
  );
}
