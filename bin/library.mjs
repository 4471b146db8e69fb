import loader from './load.js';

export const { createApp, defineSource, UserError, z } = await loader.importModules('index');
