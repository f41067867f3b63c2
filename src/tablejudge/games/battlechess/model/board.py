"""The 8 x 8 board (TIE-10). A square is 0 (a1) to 63 (h8), and a set of squares is the bits of an int.

`BIT`, `LEAPS`, `RAYS` and `STAR` have a last, empty entry, which `ABSENT` indexes.
"""

from collections.abc import Iterator

ABSENT = -1
EVERYWHERE = (1 << 64) - 1
LONGEST = 7

KINDS = ("TF", "TI", "TB", "AG", "TA", "TD", "MB", "TP")  # TIE-11
PHANTOM = KINDS.index("TP")

NAMES = [file + rank for rank in "12345678" for file in "abcdefgh"]
SQUARES = {name: square for square, name in enumerate(NAMES)}
BIT = [1 << square for square in range(64)] + [0]

_DIRECTIONS = [(0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1), (1, 0), (-1, 0)]
_LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def _ray(square: int, across: int, up: int) -> list[int]:
    ray, file, rank = [], square % 8 + across, square // 8 + up
    while 0 <= file < 8 and 0 <= rank < 8:
        ray.append(rank * 8 + file)
        file, rank = file + across, rank + up
    return ray


RAYS = [[_ray(square, *direction) for direction in _DIRECTIONS] for square in range(64)]
"""The squares in each direction from each square, nearest first."""
LEAPS = [sum(BIT[end] for leap in _LEAPS for end in _ray(square, *leap)[:1]) for square in range(64)]
LEAPS.append(0)
RAYS.append([])

DISTANCE = [[0] * 64 for _ in range(64)]
"""Along a rank, file or diagonal, or 0 if there is no such line."""
BETWEEN = [[0] * 64 for _ in range(64)]
STAR = [[0] * 65 for _ in range(LONGEST + 1)]
"""`STAR[n][square]`: everything in line with the square and at most n away."""

for _start in range(64):
    for _squares in RAYS[_start]:
        _passed = 0
        for _length, _end in enumerate(_squares, 1):
            DISTANCE[_start][_end], BETWEEN[_start][_end] = _length, _passed
            _passed |= BIT[_end]
            STAR[_length][_start] |= BIT[_end]
    for _length in range(1, LONGEST + 1):
        STAR[_length][_start] |= STAR[_length - 1][_start]


def squares(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _shift(across: int, up: int) -> tuple[int, int]:
    """The bit shift that moves a square this way, and the squares that it leaves on the board."""
    return up * 8 + across, sum(BIT[square] for square in range(64) if _ray(square, across, up))


# One of each opposite pair: the way back is the same shift undone.
_SHIFTS = [shift for direction in _DIRECTIONS if (shift := _shift(*direction))[0] > 0]
_LEAP_SHIFTS = [shift for leap in _LEAPS if (shift := _shift(*leap))[0] > 0]


def reached_from(bits: int, length: int, blockers: int, leap: bool) -> int:
    """Everywhere that one straight leg of this length, or one Knight's leap, leads from any of `bits`."""
    reached, free, repeats = 0, EVERYWHERE ^ blockers, range(1 if leap else length)
    for shift, origins in _LEAP_SHIFTS if leap else _SHIFTS:
        ahead = back = bits
        for _ in repeats:
            ahead = (ahead & origins) << shift & free
            back = back >> shift & origins & free
        reached |= ahead | back
    return reached
