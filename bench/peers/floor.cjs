// The least that any Node program must do: start, read the bytes, and encode a JPEG.
const { readFileSync, writeFileSync } = require('node:fs');
const sharp = require('sharp');

const { files, size, output } = JSON.parse(process.argv[2]);
for (const file of files) readFileSync(file);
sharp(Buffer.alloc(size * size * 3, 240), { raw: { width: size, height: size, channels: 3 } })
  .jpeg({ quality: 86 })
  .toBuffer()
  .then((jpeg) => writeFileSync(output, jpeg));
