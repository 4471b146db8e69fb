import sharp from 'sharp';

function picture(data, width, height) {
  const at = (x, y) => [...data.subarray((Math.floor(y) * width + Math.floor(x)) * 4).subarray(0, 3)];
  /** The middle of the pixels that pass a test, and how many there are. */
  function find(test) {
    const found = { x: 0, y: 0, count: 0 };
    for (let pixel = 0; pixel < width * height; pixel++) {
      if (!test(data[pixel * 4], data[pixel * 4 + 1], data[pixel * 4 + 2])) continue;
      found.x += (pixel % width) + 0.5;
      found.y += Math.floor(pixel / width) + 0.5;
      found.count++;
    }
    return { x: found.x / found.count, y: found.y / found.count, count: found.count };
  }
  return { width, height, data, at, find };
}

export const ofCanvas = (canvas) => picture(canvas.data(), canvas.width, canvas.height);

export async function ofFile(path) {
  const { data, info } = await sharp(path).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return picture(data, info.width, info.height);
}

/** A white PNG, with a blue dot where one is asked for. */
export function imageWithDot(width, height, dot) {
  const circle = dot ? `<circle cx="${dot[0]}" cy="${dot[1]}" r="18" fill="#00f"/>` : '';
  return sharp(
    Buffer.from(
      `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="#fff"/>${circle}</svg>`,
    ),
  )
    .png()
    .toBuffer();
}

export const isBlue = (red, green, blue) => blue > 200 && red < 90 && green < 90;
export const isFire = (red, green, blue) => red > 150 && red - green > 50 && red - blue > 50 && green - blue < 35;
export const isTrail = (red, green, blue) => blue > 100 && blue - green > 70 && red - green > 20;
export const isBlack = (...channels) => channels.every((channel) => channel < 80);
