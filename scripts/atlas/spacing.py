"""Thins labels ahead of time, so that a map has about as many at every zoom."""
import numpy as np
import shapely

from mercator import pixel


def zooms_with_room(points, gap_pixels, first_zooms):
    """For points in order of importance, the zoom from which each has a gap to all earlier ones that are shown."""
    x, y = np.ascontiguousarray(points.T)
    gaps = np.broadcast_to(gap_pixels, len(points)) * pixel(0)
    scales = 2.0 ** np.array(first_zooms)
    for at in range(1, len(points)):
        clear_from = gaps[at] / np.sqrt((x[:at] - x[at]) ** 2 + (y[:at] - y[at]) ** 2 + 1e-16)
        scales[at] = clear_from[clear_from > scales[:at]].max(initial=scales[at])
    return np.log2(scales)


def label(point, name, kind, zoom):
    """`from` is the first zoom that shows the label, in tenths."""
    return shapely.Point(point), {'name': name, 'kind': kind, 'from': int(np.ceil(zoom * 10))}
