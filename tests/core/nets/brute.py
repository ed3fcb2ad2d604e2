"""Small random nets, and their answers from the explicit preference graph."""

from itertools import product

from druthers import CPNet, random_cpnet
from druthers.nets.preorder import members


def small_net(rng, variables=4, values=3):
    domains = {f"x{i}": list(range(rng.randint(1 + (i > 0), values))) for i in range(variables)}
    return random_cpnet(domains, rng.uniform(0.3, 1), rng.choice([0.1, 0.3, 0.4, 0.5]), rng)


def outcomes(net):
    return [net.variables.decode(values) for values in product(*map(range, net.variables.sizes))]


def random_question(net, rng):
    """Evidence, forbidden assignments, and the outcomes that they leave."""
    domains = net.variables.to_dict()

    def assignment(size):
        return {name: rng.choice(domains[name]) for name in rng.sample(list(domains), size)}

    given = assignment(rng.randint(0, 1))
    forbidden = [assignment(rng.randint(1, 3)) for _ in range(rng.randint(0, 5))]
    feasible = [
        outcome
        for outcome in outcomes(net)
        if given.items() <= outcome.items()
        and not any(bad.items() <= outcome.items() for bad in forbidden)
    ]
    return given, forbidden, feasible


def distances(net: CPNet, start):
    """The fewest flips from `start` to each outcome that it reaches, keyed by `key`."""
    first = key(net, start)
    found, queue = {first: 0}, [first]
    for outcome in queue:
        for variable, table in enumerate(net.net.tables):
            for value in members(table.row(outcome)[outcome[variable]]):
                following = (*outcome[:variable], value, *outcome[variable + 1 :])
                if following not in found:
                    found[following] = found[outcome] + 1
                    queue.append(following)
    return found


def key(net, outcome):
    return tuple(net.variables.encode(outcome, "outcome"))
