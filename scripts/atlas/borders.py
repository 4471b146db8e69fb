"""Borders of countries, states and provinces. Those of the US are the Census's: Natural Earth's are up to 1 km out."""
import json
from collections import Counter
from functools import cache

import numpy as np
import shapely

from mercator import projected
from sources import US_STATES, natural_earth

# About 4 km at the equator.
SAME_BORDER = 1e-4


def flattened(nested):
    return [nested] if isinstance(nested, int) else [item for inner in nested for item in flattened(inner)]


def census_lines():
    """The nation's outline, and the lines between states: the TopoJSON arcs that are used once and twice."""
    topology = json.loads(US_STATES.read_text())
    scale, shift = topology['transform']['scale'], topology['transform']['translate']
    states = topology['objects']['states']['geometries']
    uses = Counter(max(arc, ~arc) for state in states for arc in flattened(state['arcs']))
    lines = {arc: np.cumsum(topology['arcs'][arc], axis=0) * scale + shift for arc in uses}
    return [projected(shapely.MultiLineString([lines[arc] for arc in uses if uses[arc] == count])) for count in (1, 2)]


def province_lines():
    provinces = natural_earth('10m_admin_1_states_provinces_lakes')
    kept = [(shape, fields['adm0_a3']) for shape, fields in provinces if fields['adm0_a3'] in ('CAN', 'MEX', 'AUS')]
    for at, (shape, country) in enumerate(kept):
        for other, other_country in kept[:at]:
            if country == other_country and shape.intersects(other):
                yield shape.boundary.intersection(other.boundary)


def merged(lines):
    parts = shapely.get_parts(lines)
    return shapely.line_merge(shapely.multilinestrings(parts[shapely.length(parts) > 0]))


@cache
def all_borders():
    outline, states = census_lines()
    lines = list(natural_earth('10m_admin_0_boundary_lines_land'))
    at_sea = [line for line, fields in lines if fields['type'] == 'Water Indicator']
    countries = merged([line for line, fields in lines if fields['type'] != 'Water Indicator'])
    us_border = outline.intersection(countries.buffer(SAME_BORDER, quad_segs=2))
    others = countries.difference(us_border.buffer(SAME_BORDER, quad_segs=2))
    return [
        (merged([us_border, others, *at_sea]), {'kind': 'country'}),
        (merged([states, *province_lines()]), {'kind': 'state'}),
    ]


def borders(_):
    return all_borders()
