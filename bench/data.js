import { benchJoin } from './join.js';
import { benchLogs } from './logs.js';
import { printTable } from './measure.js';

export function benchData(setting) {
  printTable('Data tools', ['', 'Measured', 'Target'], [...benchLogs(setting), benchJoin(setting)]);
}
