"""Whether positions that are given 70% are won 70% of the time."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

TOLERANCE = 0.05


def report(name: str, judged: Iterable[tuple[float, float]]) -> bool:
    """Print each tenth, from seat 1's chance and result in each position. Both seats count.

    Returns whether every tenth is within the tolerance.
    """
    tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for chance, result in judged:
        for given, won in ((chance, result), (1 - chance, 1 - result)):
            tenths[min(9, int(10 * given))].append((given, won))
    print(name)
    worst = 0.0
    for tenth, positions in sorted(tenths.items()):
        given, won = map(fmean, zip(*positions, strict=True))
        worst = max(worst, abs(given - won))
        span = f"{10 * tenth} to {10 * tenth + 10}%"
        print(f"  {span:>10} {len(positions):7,} positions, given {given:5.1%}, won {won:5.1%}")
    print(f"  at most {100 * worst:.1f} points off: {'met' if worst <= TOLERANCE else 'MISSED'}")
    return worst <= TOLERANCE
