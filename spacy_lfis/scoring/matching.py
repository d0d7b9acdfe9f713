"""The heaviest one-to-one matching of a sparse bipartite graph.

SciPy has one, but scoring forms must work after a plain install, and nothing else there needs it.
"""

from collections.abc import Mapping
from heapq import heappop, heappush


def best_matching(weights: Mapping[tuple[str, str], int]) -> dict[str, str]:
    """Map left names to right names, one to one, so that the weights used sum highest.

    The result is exact: this is the Hungarian method with Dijkstra's search over the edges given,
    so a long sentence costs little. Ties depend on the order of ``weights``, never on the names.

    >>> best_matching({("a", "x"): 3, ("a", "y"): 2, ("b", "x"): 2})
    {'a': 'y', 'b': 'x'}
    """
    lefts = {name: row for row, name in enumerate(dict.fromkeys(left for left, _ in weights))}
    right_names = list(dict.fromkeys(right for _, right in weights))
    rights = {name: column for column, name in enumerate(right_names)}
    # Each row also has a column of its own, at no cost, which stands for staying unmatched.
    costs = [{len(rights) + row: 0} for row in range(len(lefts))]
    for (left, right), weight in weights.items():
        costs[lefts[left]][rights[right]] = -weight
    columns = _cheapest_assignment(costs, len(rights) + len(lefts))
    return {
        left: right_names[column]
        for left, column in zip(lefts, columns, strict=True)
        if column < len(rights)
    }


def _cheapest_assignment(costs: list[dict[int, int]], width: int) -> list[int]:
    column_of = [-1] * len(costs)
    row_of: dict[int, int] = {}
    prices = [0] * width
    for new_row, edges in enumerate(costs):
        frontier = sorted((cost - prices[col], col, new_row) for col, cost in edges.items())
        reached: dict[int, tuple[int, int]] = {}
        while True:
            distance, column, row = heappop(frontier)
            if column in reached:
                continue
            reached[column] = distance, row
            if column not in row_of:
                break
            row = row_of[column]
            base = distance - costs[row][column] + prices[column]
            for other, cost in costs[row].items():
                heappush(frontier, (base + cost - prices[other], other, row))
        for other, (its_distance, _) in reached.items():
            prices[other] += its_distance - distance
        while column != -1:
            row = reached[column][1]
            row_of[column] = row
            column_of[row], column = column, column_of[row]
    return column_of
