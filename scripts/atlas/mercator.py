"""Web Mercator, with the world as a unit square whose origin is its top left corner."""
import math

import numpy as np
import shapely

TILE_PIXELS = 512

# West, south, east, north.
WORLD = (-180, -85.05, 180, 85.05)
NORTH_AMERICA = (-180, 14, -50, 72)
WEST = (-129, 30, -102, 53)


def project(points):
    lon, lat = np.asarray(points, float).T
    return np.column_stack([lon / 360 + 0.5, 0.5 - np.arcsinh(np.tan(np.radians(lat.clip(-86, 86)))) / (2 * np.pi)])


def projected(geometry):
    return shapely.transform(geometry, project)


def latitude(y):
    return np.degrees(np.arctan(np.sinh((1 - 2 * y) * np.pi)))


def pixel(zoom):
    return 1 / (TILE_PIXELS * 2**zoom)


def tiles_in(box, z):
    (left, bottom), (right, top) = project([box[:2], box[2:]]) * 2**z
    return [(z, x, y) for x in range(int(left), math.ceil(right)) for y in range(int(top), math.ceil(bottom))]
