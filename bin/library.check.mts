// tsc fails here unless the library is all that library.d.mts declares.
import * as library from '../src/index.ts';
import type * as Declared from './library.d.mts';

library satisfies Pick<typeof Declared, 'createApp' | 'defineSource' | 'UserError'>;

// And here if a report gains a field that is not declared.
declare const report: Declared.Report;
report satisfies Awaited<ReturnType<Awaited<ReturnType<typeof library.createApp>>['report']>>;
