"""Seas, lakes and rivers: OpenStreetMap's where the atlas is detailed, Natural Earth's elsewhere."""
from functools import cache

import numpy as np
import shapely

from mercator import NORTH_AMERICA, WEST, pixel, projected
from sources import OSM_WATER, WORK, natural_earth

FIRST_OSM_LEVEL = 6
# About 350 m in the Cascades.
SHARD_GAP = 1.3e-5
SETTLED = (-129, 14, -50, 50)


def polygons_of(geometries):
    return shapely.get_parts(shapely.make_valid(geometries, method='structure', keep_collapsed=False))


@cache
def osm_water():
    """Parsing takes a while, so the result is kept for the next run."""
    kept = WORK / 'water.wkb'
    if not kept.exists():
        west, south, east, north = NORTH_AMERICA
        # Tiles reach past the region's edges.
        reach = shapely.box(west, south - 6, east + 6, north + 3)
        polygons = shapely.get_parts(shapely.get_parts(shapely.from_geojson(OSM_WATER.read_text())))
        polygons = polygons_of(polygons[shapely.intersects(shapely.envelope(polygons), reach)])
        clipped = polygons_of(shapely.intersection(polygons, reach))
        kept.write_bytes(shapely.to_wkb(shapely.GeometryCollection(list(projected(clipped)))))
    return shapely.get_parts(shapely.from_wkb(kept.read_bytes()))


def rounded(ring):
    """Chaikin's corner cutting."""
    points = shapely.get_coordinates(ring)[:-1]
    for _ in range(3):
        steps = np.roll(points, -1, axis=0) - points
        points = np.stack([points + steps / 4, points + steps * 3 / 4], axis=1).reshape(-1, 2)
    return points


@cache
def mended_water():
    """Inland water comes on a coarse grid, as shards. In the West, rejoin those that nearly touch, and round them."""
    polygons = osm_water()
    is_mended = shapely.contains(projected(shapely.box(*WEST)), shapely.envelope(polygons))
    is_mended &= shapely.area(polygons) > 0.3 * SHARD_GAP**2
    swollen = shapely.disjoint_subset_union_all(shapely.buffer(polygons[is_mended], SHARD_GAP, quad_segs=2))
    joined = shapely.buffer(shapely.get_parts(swollen), -0.8 * SHARD_GAP, join_style='mitre')
    lakes = shapely.get_parts(shapely.simplify(joined, SHARD_GAP / 3))
    smooth = [shapely.Polygon(rounded(lake.exterior), list(map(rounded, lake.interiors))) for lake in lakes if lake.area]
    return np.concatenate([polygons[~is_mended], polygons_of(smooth)])


def past_date_line(points):
    """The two sides overlap, or a hairline would show between them."""
    x, y = points.T
    return np.column_stack([x + np.select([x < 1e-6, x > 1 - 1e-6], [-pixel(1), pixel(1)]), y])


def without_specks(polygons, smallest_area):
    """`smallest_area` gives the limit for each of an array of rings."""
    for polygon in polygons[shapely.area(polygons) >= smallest_area(polygons)]:
        islands = shapely.polygons(shapely.get_rings(polygon)[1:])
        if len(islands):
            islands = islands[shapely.area(islands) >= smallest_area(islands)]
            polygon = shapely.Polygon(polygon.exterior, shapely.get_exterior_ring(islands))
        yield polygon, {}


def water(z):
    if z < FIRST_OSM_LEVEL:
        scale = '50m' if z < 4 else '10m'
        shapes = [shape for name in ('ocean', 'lakes') for shape, _ in natural_earth(f'{scale}_{name}')]
        return without_specks(polygons_of(shapely.transform(shapes, past_date_line)), lambda _: 4 * pixel(z) ** 2)

    def smallest_area(polygons):
        # A tarn is a landmark in the western mountains; the north has too many lakes to hold.
        inside = [shapely.intersects(projected(shapely.box(*box)), shapely.envelope(polygons)) for box in (WEST, SETTLED)]
        return np.select(inside, [1.2 if z > FIRST_OSM_LEVEL else 4, 6], 40) * pixel(z) ** 2

    return without_specks(mended_water(), smallest_area)


def rivers(z):
    for line, fields in natural_earth('10m_rivers_lake_centerlines'):
        if fields['min_zoom'] <= z + 1:
            yield line, {}
