"""Writes the outlines of the states and the province that have a list of evacuations or closures.

Usage: states.py WORK OUTPUT, with the packages of build.sh in WORK.
"""

import json
import sys
from pathlib import Path

from osgeo import ogr

from outlines import STEPS_PER_DEGREE, encoded_rings, union

ogr.UseExceptions()
WORK, OUTPUT = map(Path, sys.argv[1:])
STATES = ["California", "Colorado", "Idaho", "Montana", "New Mexico", "Oregon", "Washington", "Wyoming"]
# In degrees.
TOLERANCE = 0.004

census = ogr.Open(str(WORK / "us-atlas/states-10m.json"))
states = {state["name"]: state.geometry().MakeValid() for state in census.GetLayer("states")}
world = ogr.Open(str(WORK / "env/share/cartopy/shapefiles/natural_earth/cultural/ne_10m_admin_1_states_provinces_lakes.shp"))
province = next(each.geometry().MakeValid() for each in world.GetLayer() if each["name"] == "British Columbia")

outlines = {name: states[name] for name in STATES}
# Natural Earth draws the 49th parallel 800 m too far south.
outlines["British Columbia"] = province.Difference(union(states[name] for name in ["Washington", "Idaho", "Montana"]))
rings = {name: list(encoded_rings(shape.SimplifyPreserveTopology(TOLERANCE))) for name, shape in outlines.items()}
OUTPUT.write_text(json.dumps({"stepsPerDegree": STEPS_PER_DEGREE, "rings": rings}, separators=(",", ":")) + "\n")
