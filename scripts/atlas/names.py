"""Labels of towns, states, ranges and countries."""
import csv
import gzip

import numpy as np

from mercator import pixel, project
from sources import ASSETS, GEONAMES, natural_earth
from spacing import label, zooms_with_room

CITY_POPULATION = 100_000
LAST_TOWN_ZOOM = 12
# About ten miles in the Cascades.
SAME_TOWN = 6e-4


def gazetteer(kind):
    with gzip.open(ASSETS / 'gazetteer.tsv.gz', 'rt', encoding='utf8') as file:
        return [row for row in csv.DictReader(file, delimiter='\t', quoting=csv.QUOTE_NONE) if row['kind'] == kind]


def position(row):
    return project([(row['lon'], row['lat'])])[0]


def geonames():
    return [line.split('\t') for line in GEONAMES.read_text(encoding='utf8').splitlines()]


def towns_at_home():
    """The centre of a town's area can be miles from its streets. GeoNames' point is used if it is near."""
    streets = {
        (name, region, population): {'lat': lat, 'lon': lon}
        for _, name, _, _, lat, lon, _, _, _, _, region, *_, population, _, _, _, _ in geonames()
    }
    for row in gazetteer('town'):
        other = row | streets.get((row['name'], row['region'], row['population']), {})
        yield other if np.hypot(*(position(other) - position(row))) < SAME_TOWN else row


def towns_abroad():
    for _, name, ascii_name, _, lat, lon, _, code, country, *_, population, _, _, _, _ in geonames():
        is_large = int(population) >= (10_000 if country == 'MX' else 50_000) or code == 'PPLC'
        if is_large and country not in ('US', 'CA', 'PR') and code != 'PPLX':
            # The bundled font is sure to have Latin-1.
            yield {'name': name if max(name) <= '\xff' else ascii_name, 'lat': lat, 'lon': lon, 'population': population}


def towns():
    rows = sorted([*towns_at_home(), *towns_abroad()], key=lambda row: -int(row['population'] or 0))
    people = np.array([int(row['population'] or 0) for row in rows])
    points = np.array([position(row) for row in rows])
    magnitude = np.log10(people + 1)
    gaps = np.interp(magnitude, [4, 5, 5.7], [115, 100, 70])
    zooms = zooms_with_room(points, gaps, np.interp(magnitude, [0, 2, 3, 4, 5, 6, 7], [8, 7.5, 6.6, 5.4, 4.2, 2.6, 1]))
    for row, point, count, zoom in zip(rows, points, people, zooms):
        if zoom <= LAST_TOWN_ZOOM:
            yield label(point, row['name'], 'city' if count >= CITY_POPULATION else 'town', zoom)


def areas(kind, first_zoom):
    """Each is named once it is about as large as its name."""
    for row in gazetteer(kind):
        corners = project([(row['west'], row['south']), (row['east'], row['north'])])
        size = np.sqrt(np.abs(np.prod(corners[1] - corners[0]))) / pixel(0)
        yield label(position(row), row['name'], kind, max(first_zoom, np.log2(13 * len(row['name']) / size)))


def countries():
    for _, fields in natural_earth('50m_admin_0_countries'):
        point = project([(fields['label_x'], fields['label_y'])])[0]
        yield label(point, fields['name'], 'country', max(1, fields['min_label'] - 0.7))


def names():
    return [*towns(), *areas('state', 3.5), *areas('range', 4.5), *countries()]
