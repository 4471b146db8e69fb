const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (...args) => {
  process.stderr.write(`resident ${process.memoryUsage.rss()}\n`);
  return write(...args);
};
