"""Writes the outlines of the US, Canada and all other land: exact at borders, loose at sea. Run by regions.sh.

Borders are OpenStreetMap's, because Natural Earth draws the 49th parallel 800 m too far south.
"""

import json
import sys
from functools import reduce
from pathlib import Path

from osgeo import ogr

from outlines import STEPS_PER_DEGREE, encoded_rings, polygons_of, union

ogr.UseExceptions()
WORK, OUTPUT = map(Path, sys.argv[1:])
US = {"USA", "PRI", "VIR", "GUM", "MNP", "ASM", "UMI"}
NEIGHBOURS = {"MEX", "RUS", "GRL", "SPM", "VGB", "BHS", "CUB", "DOM"}
# In degrees.
BORDER_TOLERANCE, HOME_COAST_MARGIN, FAR_COAST_MARGIN = 0.002, 0.15, 0.4


def loosened(geometry, margin):
    """Holds all of the geometry, in far fewer vertices."""
    rough = (part.SimplifyPreserveTopology(margin / 8).Buffer(margin, 2) for part in polygons_of(geometry))
    return union(rough).SimplifyPreserveTopology(margin / 2)


def without(geometry, *others):
    return reduce(ogr.Geometry.Difference, others, geometry)


countries = json.loads((WORK / "gaz/countries-maritime-10m/map.geo.json").read_text())["features"]


def territory(codes):
    shapes = (country["geometry"] for country in countries if country["properties"]["A3"] in codes)
    whole = union(ogr.CreateGeometryFromJson(json.dumps(shape)).MakeValid() for shape in shapes)
    return whole.SimplifyPreserveTopology(BORDER_TOLERANCE)


us_territory, canada_territory, neighbours = territory(US), territory({"CAN"}), territory(NEIGHBOURS)
# Whatever the US itself does not claim is cut away, so that two outlines of one border leave no slivers.
abroad = without(union([canada_territory, neighbours]).Buffer(2 * BORDER_TOLERANCE, 1), us_territory)
us = without(loosened(us_territory, HOME_COAST_MARGIN), abroad)
canada = without(loosened(canada_territory, HOME_COAST_MARGIN), us, neighbours)

world = ogr.Open(WORK / "env/share/cartopy/shapefiles/natural_earth/cultural/ne_10m_admin_0_countries.shp")
other_land = (land.geometry().Clone() for land in world.GetLayer() if land["ADM0_A3"] not in US | {"CAN"})
elsewhere = without(loosened(union(land.MakeValid() for land in other_land), FAR_COAST_MARGIN), us, canada)

outlines = {"US": us, "CA": canada, "elsewhere": elsewhere}
rings = {name: list(encoded_rings(outline)) for name, outline in outlines.items()}
OUTPUT.write_text(json.dumps({"stepsPerDegree": STEPS_PER_DEGREE, "rings": rings}, separators=(",", ":")) + "\n")
print(f"{OUTPUT.name}: {OUTPUT.stat().st_size} bytes", {name: sum(map(len, each)) // 2 for name, each in rings.items()})
