"""Draws a workload with Mapnik, in RidgeText's colours and widths."""
import json
import math
import os
import resource
import sys

import mapnik

job = json.loads(sys.argv[1])
size = job["size"]
RADIUS = 6378137
MERCATOR = f"+proj=merc +a={RADIUS} +b={RADIUS} +lat_ts=0 +lon_0=0 +x_0=0 +y_0=0 +k=1 +units=m +nadgrids=@null +no_defs"
DEGREES = "+proj=longlat +ellps=WGS84 +datum=WGS84 +no_defs"
ROUND = 'simplify="0.5" stroke-linejoin="round"'

if job["hasPoints"]:
    data = '<MarkersSymbolizer fill="#0f766e" stroke="white" stroke-width="1.5" width="11.5" height="11.5" allow-overlap="true" ignore-placement="true"/>'
else:
    data = f'<PolygonSymbolizer fill="#e8321e" fill-opacity="0.5" simplify="0.5"/><LineSymbolizer stroke="#a50f0f" stroke-width="1" {ROUND}/>'
trail = "".join(f'<LineSymbolizer stroke="{color}" stroke-width="{width}" {ROUND}/>' for color, width in job["trailStrokes"])
layers = "".join(
    f"""<Style name="{at}"><Rule>{rule}</Rule></Style>
    <Layer name="{at}" srs="{DEGREES}"><StyleName>{at}</StyleName><Datasource>
      <Parameter name="type">geojson</Parameter><Parameter name="file"><![CDATA[{file}]]></Parameter>
    </Datasource></Layer>"""
    for at, (file, rule) in enumerate(zip(job["files"], [data, trail]))
)

sheet = mapnik.Map(size, size)
mapnik.load_map_from_string(sheet, f'<Map srs="{MERCATOR}" background-color="#f4f1ea">{layers}</Map>')
for view in job.get("views") or [{**job["view"], "output": job["output"]}]:
    x = RADIUS * math.radians(view["lon"])
    y = RADIUS * math.asinh(math.tan(math.radians(view["lat"])))
    half = math.pi * RADIUS * size / (512 * 2 ** view["zoom"])
    sheet.zoom_to_box(mapnik.Box2d(x - half, y - half, x + half, y + half))
    mapnik.render_to_file(sheet, view["output"], "jpeg86")

if os.environ.get("BENCH_PEAK"):
    print("peak-kb", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
