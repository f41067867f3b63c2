"""Pilot files, built from the published layouts."""

import struct


def _file(size, fields):
    data = bytearray(size)
    for offset, value in fields.items():
        struct.pack_into("<i", data, offset, value)
    return data


def tfr(*missions, total=None, fired=170, hit=97, status=0, difficulty=2):
    fields = {0x3DA + 4 * n: score for n, score in enumerate(missions)}
    record = _file(1928, fields | {4: sum(missions) if total is None else total, 0x774: fired, 0x778: hit})
    record[1], record[3] = status, difficulty
    return bytes(record * 2)


def xvt(best, total=None, flown=1):
    mission = 0x126CE + 0x13A4
    data = _file(
        253_754, {0x0E: total or best, 0x143E: 60, 0x144A: 90, mission + 4: flown, mission + 16: best}
    )
    return b"Ann" + bytes(data[3:])


def xwa(score, bonus):
    mission = 0xACFA + 53 * 0x30
    fields = {
        0x0E: score,
        0x9E: score,
        0x4D36: 60,
        0x4D42: 90,
        mission + 0x1C: score,
        mission + 0x2C: bonus * 10,
    }
    return b"Ann" + bytes(_file(152_076, fields)[3:])
