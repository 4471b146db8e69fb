import loader from './load.js';

export const { createApp, defineAssistant, defineSource, defineTool, UserError, z } =
  await loader.importModules('index');
