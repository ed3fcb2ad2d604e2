"""The peer clingo, on dominance and on the best outcome."""

from collections.abc import Iterator, Sequence

from clingo import Control, Function, Number

from druthers.nets.preorder import members, tie_classes
from druthers.nets.table import Net


def _rows(net: Net, variable: int, time: str = "") -> Iterator[tuple[list[str], Sequence[int]]]:
    """Yield the atoms that select each row, with the row."""
    table = net.tables[variable]
    for index, row in enumerate(table.rows):
        yield [f"at({time}{p},{value})" for p, value in table.grid.assignment(index)], row


def _grounded(program: list[str], *options: str) -> Control:
    control = Control(["--warn=none", *options])
    control.add("base", [], "\n".join(program))
    control.ground([("base", [])])
    return control


class Dominance:
    """Any number of variables flip in each of 2n steps. Grounded once, for all queries."""

    def __init__(self, net: Net) -> None:
        steps = 2 * len(net.sizes)
        program = [f"step(0..{steps - 1})."]
        for v, size in enumerate(net.sizes):
            program.append(f"1 {{ at(T,{v},0..{size - 1}) }} 1 :- T = 0..{steps}.")
            for condition, row in _rows(net, v, "T,"):
                for x, below in enumerate(row):
                    if below.bit_count() < size:
                        onward = [f"not at(T+1,{v},{y})" for y in members(below)]
                        body = ["step(T)", *condition, f"at(T,{v},{x})", *onward]
                        program.append(f":- {', '.join(body)}.")
        self._control = _grounded(program)
        atoms = self._control.symbolic_atoms
        self._first, self._last = (
            [
                [atoms[Function("at", [Number(t), Number(v), Number(x)])].literal for x in range(d)]
                for v, d in enumerate(net.sizes)
            ]
            for t in (0, steps)
        )
        # The first solve translates the program, which is no part of answering a query.
        self.reaches([0] * len(net.sizes), [0] * len(net.sizes))

    def reaches(self, a: Sequence[int], b: Sequence[int]) -> bool:
        ends = [*zip(self._first, a, strict=True), *zip(self._last, b, strict=True)]
        return bool(self._control.solve(assumptions=[own[x] for own, x in ends]).satisfiable)


def best(net: Net, given: dict[int, int], forbidden: Sequence[dict[int, int]]) -> list[int]:
    """Decide variables parents first, and values best first, by a domain heuristic."""
    program = ["#show at/2."]
    for position, v in enumerate(net.order):
        if v in given:
            program.append(f"at({v},{given[v]}).")
            continue
        size = net.sizes[v]
        program.append(f"1 {{ at({v},0..{size - 1}) }} 1.")
        for condition, row in _rows(net, v):
            for rank, tied in enumerate(tie_classes(tuple(row))):
                body = [*condition, f"at({v},{members(tied)[0]})"]
                program.append(f"rank({v},{rank}) :- {', '.join(body)}.")
        level = (len(net.order) - position) * max(net.sizes)
        program.append(f"#heuristic rank({v},R) : R = 0..{size - 1}. [{level} - R, true]")
    program += [f":- {', '.join(f'at({v},{x})' for v, x in bad.items())}." for bad in forbidden]
    control = _grounded(program, "--heuristic=Domain", "--eq=0")
    with control.solve(yield_=True) as models:
        atoms = next(iter(models)).symbols(shown=True)
        found = dict(tuple(term.number for term in atom.arguments) for atom in atoms)
    return [found[v] for v in range(len(found))]
