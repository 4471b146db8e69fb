#!/usr/bin/python3
"""Writes assets/projections.json.gz from PROJ's database. Needs Debian's gdal-bin."""
import gzip
import json
import math
import re
import sqlite3
from pathlib import Path

from osgeo import gdal, osr

osr.UseExceptions()
gdal.PushErrorHandler('CPLQuietErrorHandler')
database = sqlite3.connect('file:/usr/share/proj/proj.db?mode=ro', uri=True)

# Those that proj4js inverts as PROJ does. test/services/formats.test.ts compares them.
METHODS = {'longlat', 'utm', 'tmerc', 'lcc', 'aea', 'laea', 'omerc', 'merc', 'stere', 'sterea', 'eqdc', 'poly',
           'cass', 'nzmg', 'sinu'}
ARC_SECONDS = {9104: 1, 9113: 0.324, 1031: 0.001, 9109: 0.206264806, 9101: 206264.806}
PARTS_PER_MILLION = {9202: 1, 9201: 1e6}
COORDINATE_FRAME = 9607


def key_of(datum):
    """As src/formats/projection/datums.ts spells a datum's name."""
    return re.sub(r'^d_|[^a-z0-9]', '', datum.lower())


def datums():
    """Each shift to WGS84, most accurate first, of the datums that lie more than a few metres from it."""
    shifts = {}
    for datum, method, *move, rx, ry, rz, angle, scale, ratio, accuracy, west, south, east, north in database.execute('''
        select crs.datum_code, method_code, tx, ty, tz, rx, ry, rz, rotation_uom_code, scale_difference,
          scale_difference_uom_code, accuracy, west_lon, south_lat, east_lon, north_lat
        from helmert_transformation shift
        join geodetic_crs crs on crs.auth_name = source_crs_auth_name and crs.code = source_crs_code
        join usage on object_table_name = 'helmert_transformation' and object_auth_name = shift.auth_name
          and object_code = shift.code
        join extent on extent.auth_name = extent_auth_name and extent.code = extent_code
        where shift.auth_name = 'EPSG' and target_crs_code = 4326 and not shift.deprecated and accuracy < 100
          and method_code in (9603, 9606, 9607) and translation_uom_code = 9001
        order by accuracy, shift.code'''):
        if rx is not None:
            turn = ARC_SECONDS[angle] * (-1 if method == COORDINATE_FRAME else 1)
            move += [rx * turn, ry * turn, rz * turn, scale * PARTS_PER_MILLION[ratio]]
        shifts.setdefault(datum, []).append(
            {'toWgs84': [round(value, 6) for value in move], 'meters': accuracy, 'box': [west, south, east, north]})
    for code, each in shifts.items():
        if all(math.hypot(*shift['toWgs84'][:3]) < 10 for shift in each):
            continue
        names = [name for name, in database.execute('''
            select name from geodetic_datum where auth_name = 'EPSG' and code = :code
            union all select alt_name from alias_name
            where table_name = 'geodetic_datum' and auth_name = 'EPSG' and code = :code''', {'code': code})]
        yield {'name': names[0], 'keys': sorted({key_of(name) for name in names}), 'shifts': each}


def systems():
    for authority, code in database.execute('''
        select auth_name, code from crs_view where auth_name in ('EPSG', 'ESRI')
          and type in ('projected', 'geographic 2D', 'compound') order by auth_name desc, code'''):
        system = osr.SpatialReference()
        try:
            system.SetFromUserInput(f'{authority}:{code}')
            area = system.GetAreaOfUse()
            system.StripVertical()
            definition = system.ExportToProj4()
        except RuntimeError:
            continue
        method = re.match(r'\+proj=(\w+)', definition)
        is_in_degrees = abs(system.GetAngularUnits() - math.pi / 180) < 1e-9
        if not method or method[1] not in METHODS or not area or not is_in_degrees:
            continue
        if re.search(r'\+(axis|pm|R_A|hyperbolic)\b', definition) or not 6.3e6 < system.GetSemiMajor() < 6.4e6:
            continue
        # Israel's grid lies 78 m from WGS84, by a shift that is listed only through another datum.
        if system.GetAttrValue('DATUM').startswith('IG05'):
            continue
        # The datum goes by its name, as in a .prj.
        definition = re.sub(r' \+(datum|ellps|towgs84|nadgrids|a|b|rf|R)=\S+| \+(no_defs|wktext)', '', definition)
        definition += f' +a={system.GetSemiMajor():.4f} +b={system.GetSemiMinor():.4f}'
        box = [area.west_lon_degree, area.south_lat_degree, area.east_lon_degree, area.north_lat_degree]
        if 'Pseudo-Mercator' not in system.GetName() and 'Web_Mercator' not in system.GetName():
            yield str(code), [definition, system.GetAttrValue('DATUM'), box]


table = json.dumps({'datums': list(datums()), 'systems': dict(systems())}, separators=(',', ':'))
(Path(__file__).parent.parent / 'assets/projections.json.gz').write_bytes(gzip.compress(table.encode(), mtime=0))
