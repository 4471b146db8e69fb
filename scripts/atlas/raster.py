"""Derives the shaded relief and the imagery from SRTM30 heights and Blue Marble."""
import io

import numpy as np
from PIL import Image

from archive import WEBP, write_archive
from mercator import NORTH_AMERICA, TILE_PIXELS, WEST, WORLD, latitude, pixel, tiles_in
from sources import ASSETS, BLUE_MARBLE, HEIGHT_TILES

EQUATOR_METRES = 40_075_000

# The heights come as greys on an undocumented curve. These pairs fit it to the heights of GeoNames' towns.
GREYS = (98, 106, 114, 122, 130, 138, 146, 154, 162, 170, 178, 186, 194, 202, 210, 218, 226, 234, 247)
METRES = (0, 25, 55, 110, 180, 280, 405, 535, 680, 840, 1060, 1470, 1960, 2590, 3230, 3880, 4620, 5600, 7400)

FOREST, SAND, SUMMIT = np.array([[214, 226, 205], [238, 236, 221], [240, 243, 238]])
SHADOW, SUNLIGHT = np.array([[150, 160, 150], [255, 255, 250]])


def read_heights():
    rows = [[np.asarray(Image.open(tile)) for tile in sorted(row.iterdir())] for row in sorted(HEIGHT_TILES.iterdir())]
    return np.interp(np.arange(256), GREYS, METRES).astype(np.float32)[np.block(rows)]


def cubic_weights(positions):
    """The source pixels around those positions, and each one's share in each position (Mitchell's filter)."""
    reach = np.maximum(1, np.gradient(positions))
    sources = np.arange(int(positions[0] - 2 * reach[0]) - 1, int(positions[-1] + 2 * reach[-1]) + 2)
    away = np.abs(positions[:, None] - sources - 0.5) / reach[:, None]
    weights = np.where(away < 1, 21 * away**3 - 36 * away**2 + 16, (2 - away).clip(0) ** 2 * (8 - 7 * away))
    return sources, (weights / weights.sum(1, keepdims=True)).astype(np.float32)


def pixel_centres(z, index, border):
    return (index * TILE_PIXELS + np.arange(-border, TILE_PIXELS + border) + 0.5) * pixel(z)


def warp(plate, tile, border=0):
    """One tile of a picture of the world in plain longitude and latitude."""
    z, x, y = tile
    height, width = plate.shape[:2]
    columns, across = cubic_weights(pixel_centres(z, x, border) * width)
    rows, down = cubic_weights((0.5 - latitude(pixel_centres(z, y, border)) / 180) * height)
    bands = np.atleast_3d(plate[np.ix_(rows.clip(0, height - 1), columns % width)]).astype(np.float32)
    return np.dstack([down @ np.ascontiguousarray(band) @ across.T for band in np.moveaxis(bands, 2, 0)])


def terrain(tile):
    """Heights, and light from the north-west: -1 in full shadow, 0 on the flat, 1 in full sun."""
    z, _, y = tile
    metres = warp(HEIGHTS, tile, border=1)
    rise = (metres[1:-1, 2:] - metres[1:-1, :-2] + metres[2:, 1:-1] - metres[:-2, 1:-1]) / 2
    run = EQUATOR_METRES * pixel(z) * np.cos(np.radians(latitude(pixel_centres(z, y, 0))))
    # Coarse pixels flatten slopes.
    exaggeration = 3.6 * 1.45 ** max(0, 5 - z)
    return metres[1:-1, 1:-1], np.tanh(exaggeration * rise / run[:, None, None])


def mix(start, end, share):
    return start + (end - start) * share.clip(0, 1)


def relief(tile):
    """Land everywhere: water is drawn over it as vectors, so coasts stay sharp."""
    metres, light = terrain(tile)
    red, _, blue = np.split(warp(COLOURS, tile), 3, axis=2)
    ground = mix(FOREST, SAND, (red - 35) / 85)
    ground = mix(ground, SUMMIT, np.maximum((metres - 900) / 3200, (np.minimum(red, blue) - 130) / 80))
    return mix(mix(ground, SHADOW, -0.72 * light), SUNLIGHT, 0.7 * light)


def imagery(tile):
    """Brightened for phones, and shaded, as the picture alone is a blur at a hiker's scale."""
    _, light = terrain(tile)
    return 255 * (warp(COLOURS, tile).clip(0) / 255) ** 0.72 * (1 + 0.3 * light)


def write(name, paint, levels, attribution):
    tiles = {}
    for z, (box, quality) in enumerate(levels):
        for tile in tiles_in(box, z):
            encoded = io.BytesIO()
            Image.fromarray(paint(tile).round().clip(0, 255).astype(np.uint8)).save(encoded, 'WEBP', quality=quality)
            tiles[tile] = encoded.getvalue()
    write_archive(ASSETS / f'{name}.pmtiles', tiles, WEBP, {'name': f'RidgeText {name}', 'attribution': attribution})


HEIGHTS = read_heights()
COLOURS = np.asarray(Image.open(BLUE_MARBLE))

# Each level's area and WebP quality. The deepest levels get magnified, and their flaws with them.
write('relief', relief, [(WORLD, 85)] * 4 + [(NORTH_AMERICA, 88), (NORTH_AMERICA, 88), (WEST, 96)], 'NASA')
write('imagery', imagery, [(WORLD, 60)] * 4 + [(NORTH_AMERICA, 65), (WEST, 85)], 'NASA')
