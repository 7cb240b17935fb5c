"""Colonel Blotto by double oracle: 100 troops on 10 fields are 4 x 10^12 actions a side.

Each field goes to the side with more troops on it, and the payoff is the worth won less the worth
lost. An action is bytes, one for each field's troops.
"""

import numpy as np

import hannan


def as_array(allocations):
    return np.frombuffer(b"".join(allocations), np.uint8).reshape(len(allocations), -1)


def blotto(troops, worths):
    fields, counts = np.arange(len(worths)), np.arange(troops + 1)
    rest = counts[:, None] - counts  # of the troops in hand, after sending some to a field

    def entries(rows, columns):
        return np.sign(as_array(rows)[:, None].astype(np.int16) - as_array(columns)) @ worths

    def best_reply(allocations, probabilities):
        """Only the chances on each field matter, so the best reply is a knapsack problem."""
        chances = [np.bincount(sent, probabilities, troops + 1) for sent in as_array(allocations).T]
        gains = worths[:, None] * (2 * np.cumsum(chances, axis=1) - chances - 1)
        best, choices = gains[0], [counts]
        for field in fields[1:]:
            totals = np.where(rest >= 0, best[rest] + gains[field], -np.inf)
            best = totals.max(axis=1)
            choices.append(totals.argmax(axis=1))
        reply, left = [], troops
        for choice in reversed(choices):
            reply.append(choice[left])
            left -= choice[left]
        return bytes(reversed(reply))

    first = bytes([troops] + [0] * (len(worths) - 1))
    return hannan.OracleGame(first, first, entries, best_reply, best_reply)


if __name__ == "__main__":
    worths = np.arange(1, 11) / 55
    # Payoffs lie in [-1, 1], so this tolerance is a gap of 1e-3 or less.
    s = hannan.solve(blotto(100, worths), tol=5e-4)
    print(f"{s.status} in {s.seconds:.1f} s: the value is in [{s.lower:.5f}, {s.upper:.5f}]")
    print(f"The row player mixes {len(s.row_labels)} allocations. Mean troops on each field:")
    print((s.row_strategy @ as_array(s.row_labels)).round(1))
