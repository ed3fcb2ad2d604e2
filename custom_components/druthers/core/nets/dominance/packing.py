"""A net laid out for search: a set of values for every variable at once is one integer."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ..preorder import Row, members, mirror
from ..table import Net, Table

_MAX_CACHED_ROWS = 20_000


class Reach(dict[int, int]):
    """Maps a mask of values to all that a row can take them to. `above[y]` can reach `y`."""

    __slots__ = ("_row", "above")

    def __init__(self, row: Row) -> None:
        self._row = row
        self.above = mirror(row)

    def __missing__(self, mask: int) -> int:
        reached = 0
        for value in members(mask):
            reached |= self._row[value]
        self[mask] = reached
        return reached


_reach = lru_cache(maxsize=4096)(Reach)


class MergedRows(dict[int, Reach]):
    """Maps the packed value sets of a variable's parents to its merged row."""

    __slots__ = ("_fields", "_table")

    def __init__(self, table: Table, fields: list[tuple[int, int, int]]) -> None:
        self._table = table
        self._fields = fields

    def __missing__(self, packed: int) -> Reach:
        if len(self) >= _MAX_CACHED_ROWS:
            self.clear()
        box = {parent: packed >> shift & full for parent, shift, full in self._fields}
        reach = self[packed] = _reach(self._table.merged(box))
        return reach


class Slot:
    """Where one variable lies in a packed integer, and its rows."""

    __slots__ = ("bits", "full", "parent_bits", "parents", "rows", "shift", "variable")

    def __init__(self, variable: int, shift: int, table: Table, parents: list[Slot]) -> None:
        self.variable = variable
        self.shift = shift
        self.full = (1 << len(table.rows[0])) - 1
        self.bits = self.full << shift
        self.parents = parents
        self.parent_bits = sum(parent.bits for parent in parents)
        self.rows = MergedRows(table, [(p.variable, p.shift, p.full) for p in parents])

    def values(self, packed: int) -> tuple[int, ...]:
        return members(packed >> self.shift & self.full)


class PackedNet:
    """The slots of a net, parents first."""

    def __init__(self, net: Net) -> None:
        self.net = net
        self.slot_of: dict[int, Slot] = {}
        shift = 0
        for variable in net.order:
            table = net.tables[variable]
            parents = [self.slot_of[parent] for parent in table.grid.parents]
            self.slot_of[variable] = Slot(variable, shift, table, parents)
            shift += net.sizes[variable]
        self.slots = list(self.slot_of.values())
        self.everything = (1 << shift) - 1

    @cached_property
    def mirror(self) -> PackedNet:
        """The net in which every flip runs the other way."""
        tables = [Table(table.grid, list(map(mirror, table.rows))) for table in self.net.tables]
        return PackedNet(Net(tables, self.net.order))

    def pack(self, outcome: Sequence[int]) -> int:
        packed = 0
        for slot in self.slots:
            packed |= 1 << slot.shift + outcome[slot.variable]
        return packed
