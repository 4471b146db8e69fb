"""Writes PMTiles version 3. GDAL writes only vector ones, and every level of those covers the same area."""
import gzip
import json
import struct

MVT, WEBP = 1, 4
UNCOMPRESSED, GZIP = 1, 2
HEADER_BYTES = 127
FIRST_READ_BYTES = 16384


def varint(value):
    encoded = bytearray()
    while value > 127:
        encoded.append(value & 127 | 128)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def compress(data):
    return gzip.compress(data, mtime=0)


def tile_id(z, x, y):
    """A tile's place on the Hilbert curve, after the tiles of all lower levels."""
    place = (4**z - 1) // 3
    for side in (2**level for level in reversed(range(z))):
        right, down = int(x & side > 0), int(y & side > 0)
        place += side * side * (3 * right ^ down)
        if not down:
            x, y = (side - 1 - y, side - 1 - x) if right else (y, x)
    return place


def directory(entries):
    ids, offsets, lengths = zip(*entries)
    steps = [after - before for before, after in zip((0, *ids), ids)]
    follows = [at > 0 and offsets[at] == offsets[at - 1] + lengths[at - 1] for at in range(len(ids))]
    starts = [0 if is_next else offset + 1 for is_next, offset in zip(follows, offsets)]
    return compress(b''.join(map(varint, [len(ids), *steps, *[1] * len(ids), *lengths, *starts])))


def write_archive(path, tiles, tile_type, metadata):
    """`tiles` maps (z, x, y) to bytes. Equal tiles are stored once."""
    body, offsets, entries = bytearray(), {}, []
    for tile in sorted(tiles, key=lambda tile: tile_id(*tile)):
        data = compress(tiles[tile]) if tile_type == MVT else tiles[tile]
        if data not in offsets:
            offsets[data] = len(body)
            body += data
        entries.append((tile_id(*tile), offsets[data], len(data)))
    root, about = directory(entries), compress(json.dumps(metadata).encode())
    about_at = HEADER_BYTES + len(root)
    if about_at > FIRST_READ_BYTES:
        raise ValueError('Too many tiles for an archive without leaf directories.')
    body_at = about_at + len(about)
    lowest, highest = min(tiles)[0], max(tiles)[0]
    header = struct.pack(
        '<7sB11Q6B4iB2i', b'PMTiles', 3,
        HEADER_BYTES, len(root), about_at, len(about), body_at, 0, body_at, len(body),
        len(entries), len(entries), len(offsets),
        True, GZIP, GZIP if tile_type == MVT else UNCOMPRESSED, tile_type, lowest, highest,
        -1800000000, -850511287, 1800000000, 850511287,
        lowest, 0, 0,
    )
    path.write_bytes(header + root + about + body)
    print(f'{path.name}: {len(entries)} tiles, {path.stat().st_size} bytes')
