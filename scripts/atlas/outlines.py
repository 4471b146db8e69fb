"""Polygons, and the compact form in which src/places/outlines.ts reads them."""

from osgeo import ogr

STEPS_PER_DEGREE = 1000


def polygons_of(geometry):
    if geometry.GetGeometryName() == "POLYGON":
        return [geometry]
    return [polygon.Clone() for part in geometry for polygon in polygons_of(part)]


def union(geometries):
    parts = ogr.Geometry(ogr.wkbMultiPolygon)
    for geometry in geometries:
        for polygon in polygons_of(geometry):
            parts.AddGeometry(polygon)
    return parts.UnionCascaded()


def encoded_rings(geometry):
    """Each ring is x, y, x, y... in whole steps from the vertex before."""
    for polygon in polygons_of(geometry):
        for ring in polygon:
            steps = [round(degrees * STEPS_PER_DEGREE) for point in ring.GetPoints() for degrees in point]
            yield [step - before for step, before in zip(steps, [0, 0, *steps])]
