"""Encodes Mapbox Vector Tiles from shapely geometries in tile units."""
import numpy as np
import shapely

from archive import varint

MOVE_TO, LINE_TO, CLOSE_PATH = 1, 2, 7


def number_field(tag, value):
    return varint(tag << 3) + varint(value)


def bytes_field(tag, data):
    return varint(tag << 3 | 2) + varint(len(data)) + data


def packed_field(tag, values):
    return bytes_field(tag, b''.join(map(varint, values)))


def commands(geometry):
    is_polygon = geometry.geom_type == 'Polygon'
    parts = shapely.get_rings(shapely.orient_polygons(geometry)) if is_polygon else [geometry]
    cursor = [[0, 0]]
    for part in parts:
        points = shapely.get_coordinates(part).round().astype(int)[: -1 if is_polygon else None]
        steps = np.diff(points, axis=0, prepend=cursor).ravel()
        zigzags = (steps << 1 ^ steps >> 63).tolist()
        cursor = points[-1:]
        yield from [1 << 3 | MOVE_TO, *zigzags[:2]]
        if len(points) > 1:
            yield from [len(points) - 1 << 3 | LINE_TO, *zigzags[2:]]
        if is_polygon:
            yield 1 << 3 | CLOSE_PATH


def encode_layer(name, features, extent):
    """Features are (point, line or polygon; properties). Values are strings or whole numbers from 0 up."""
    keys, values, fields = {}, {}, [number_field(15, 2), bytes_field(1, name.encode()), number_field(5, extent)]
    for geometry, properties in features:
        tags = []
        for key, value in properties.items():
            tags += [keys.setdefault(key, len(keys)), values.setdefault(value, len(values))]
        shape = number_field(3, int(shapely.get_dimensions(geometry)) + 1) + packed_field(4, commands(geometry))
        fields.append(bytes_field(2, (packed_field(2, tags) if tags else b'') + shape))
    fields += [bytes_field(3, key.encode()) for key in keys]
    for value in values:
        fields.append(bytes_field(4, bytes_field(1, value.encode()) if isinstance(value, str) else number_field(5, value)))
    return bytes_field(3, b''.join(fields))
