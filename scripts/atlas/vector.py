"""Cuts water, rivers, borders, roads and labels into the atlas's vector tiles."""
from collections import Counter

import numpy as np
import shapely

from archive import MVT, compress, write_archive
from borders import borders
from mercator import NORTH_AMERICA, WEST, WORLD, pixel, tiles_in
from mvt import encode_layer
from names import names
from roads import roads, shields
from sources import ASSETS
from water import rivers, water

# Below level 2 a tile spans half the world, and the way round from one vertex to the next is ambiguous.
LEVELS = {2: WORLD, 3: WORLD, 4: WORLD, 5: NORTH_AMERICA, 6: NORTH_AMERICA, 7: NORTH_AMERICA}
DEEPEST = max(LEVELS)
DEEPEST_OF_WORLD = max(z for z, box in LEVELS.items() if box == WORLD)
WESTERN_TILES = set(tiles_in(WEST, DEEPEST))
# These are never magnified, as deeper levels cover them and all their surroundings.
INNER_TILES = set(tiles_in((-157, 22, -68, 66), DEEPEST_OF_WORLD))

METADATA = {
    'name': 'RidgeText atlas',
    'attribution': '© OpenStreetMap contributors (ODbL), Natural Earth, GeoNames (CC BY 4.0), US Census Bureau',
    'vector_layers': [
        {'id': 'water', 'fields': {}},
        {'id': 'rivers', 'fields': {}},
        {'id': 'borders', 'fields': {'kind': 'String'}},
        {'id': 'roads', 'fields': {'kind': 'String'}},
        {'id': 'labels', 'fields': {'name': 'String', 'kind': 'String', 'from': 'Number'}},
    ],
}


def precision(tile):
    """Units across a tile, and the error allowed in pixels. Tiles that get magnified are finer."""
    if tile in WESTERN_TILES:
        return 8192, 0.06
    return (2048, 0.4) if tile[0] == DEEPEST else (1024, 0.6)


class Layer:
    def __init__(self, features):
        parts = [(part, properties) for geometry, properties in features for part in shapely.get_parts(geometry)]
        self.properties = [properties for _, properties in parts]
        self.tree = shapely.STRtree([part for part, _ in parts])

    def cut(self, tile):
        z, x, y = tile
        extent, tolerance = precision(tile)
        square = np.array([x, y, x + 1, y + 1]) / 2**z
        for at in sorted(self.tree.query(shapely.box(*square))):
            geometry = self.tree.geometries[at]
            dimensions = shapely.get_dimensions(geometry)
            if dimensions > 0:
                # Neighbours' polygons overlap, or a hairline would show between them.
                overlap = np.array([-1, -1, 1, 1]) * (2 * pixel(z) if dimensions == 2 else 0)
                geometry = shapely.clip_by_rect(geometry, *(square + overlap)).simplify(tolerance * pixel(z))
            geometry = shapely.transform(geometry, lambda points: (points * 2**z - (x, y)) * extent)
            if dimensions == 2:
                geometry = shapely.make_valid(geometry, method='structure', keep_collapsed=False)
            for part in shapely.get_parts(shapely.set_precision(geometry, 1)):
                if not part.is_empty:
                    yield part, self.properties[at]


def is_label_kept(properties, tile):
    z = tile[0]
    is_magnified = z == DEEPEST or (z == DEEPEST_OF_WORLD and tile not in INNER_TILES)
    return is_magnified or properties['from'] < (z + 1) * 10


def level_tiles(z, labels):
    layers = {source.__name__: Layer(source(z)) for source in (water, rivers, borders, roads)}
    sizes = Counter()
    for tile in tiles_in(LEVELS[z], z):
        features = {name: list(layer.cut(tile)) for name, layer in layers.items()}
        features['labels'] = [label for label in labels.cut(tile) if is_label_kept(label[1], tile)]
        encoded = {name: encode_layer(name, found, precision(tile)[0]) for name, found in features.items() if found}
        sizes.update({name: len(compress(data)) for name, data in encoded.items()})
        yield tile, b''.join(encoded.values())
    print(f'level {z}: {dict(sizes)}', flush=True)


all_labels = Layer([*names(), *shields()])
tiles = {tile: data for z in LEVELS for tile, data in level_tiles(z, all_labels)}
write_archive(ASSETS / 'atlas.pmtiles', tiles, MVT, METADATA)
