#!/usr/bin/env node
import { importBundled } from './bundle.js';

const { main } = await importBundled('main');
await main(process.argv);
