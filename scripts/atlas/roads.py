"""North America's roads, and the places for their route numbers."""
from collections import defaultdict
from functools import cache

import numpy as np
import shapely

from mercator import WEST, projected
from sources import natural_earth
from spacing import label, zooms_with_room

FIRST_LEVEL = {'freeway': 4, 'highway': 6, 'road': 7}
FIRST_SHIELD_ZOOM = {'freeway': 5.5, 'highway': 7, 'road': 8}
SHIELD_GAP_PIXELS = 190
# About 20 km, at the latitude of the Cascades.
SHIELD_STEP = 7e-4
WESTERN = projected(shapely.box(*WEST))


def kind_of(fields):
    if fields['class'] == 'Interstate' or fields['type'] in ('Freeway', 'Tollway'):
        return 'freeway'
    return 'highway' if fields['class'] == 'Federal' or fields['type'] == 'Primary' else 'road'


def number_of(fields):
    number = fields['number'] or ''
    return {'I': 'I-', 'US': 'US '}.get(fields['prefix'], '') + number if number.isdigit() else ''


@cache
def routes():
    found = defaultdict(list)
    for line, fields in natural_earth('10m_roads_north_america'):
        is_open = fields['class'] not in ('Closed', 'U/C') and fields['type'] not in ('Ferry', 'Winter', 'Trail')
        is_main = fields['number'] or kind_of(fields) != 'road'
        if is_open and (is_main or WESTERN.intersects(line)):
            found[kind_of(fields), number_of(fields)].extend(shapely.get_parts(line))
    return found


def joined(lines):
    return shapely.line_merge(shapely.MultiLineString(lines))


def roads(z):
    for kind, first_level in FIRST_LEVEL.items():
        if z >= first_level:
            yield joined([line for key, lines in routes().items() if key[0] == kind for line in lines]), {'kind': kind}


def shield_places():
    for (kind, number), lines in routes().items():
        for line in shapely.get_parts(joined(lines)) if number else []:
            count = round(line.length / SHIELD_STEP / (1 if WESTERN.intersects(line) else 4))
            for at in range(count):
                # The middle of a route gets the first shield.
                share = (at + 0.5) / count
                yield (FIRST_SHIELD_ZOOM[kind], -line.length * (1 - abs(share - 0.5))), line.interpolate(share, True), number


def shields():
    places = sorted(shield_places(), key=lambda place: place[0])
    points = shapely.get_coordinates([point for _, point, _ in places])
    zooms = zooms_with_room(points, SHIELD_GAP_PIXELS, np.array([first_zoom for (first_zoom, _), _, _ in places]))
    return [label(point, number, 'route', zoom) for point, (_, _, number), zoom in zip(points, places, zooms) if zoom < 12]
