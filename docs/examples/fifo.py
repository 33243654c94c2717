"""An eviction policy as a program: FIFO, which evicts the entry stored longest ago.

    splaycache grade 'exec:python3 fifo.py' --like fifo

Change the class, and leave main() as it is.
"""

import sys


class Policy:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.queue: list[int] = []  # the cached keys, oldest first

    def insert(self, key: int) -> None:
        """A miss is stored. Room has been made already."""
        self.queue.append(key)

    def hit(self, key: int) -> None:
        """A cached key is requested again."""

    def victim(self) -> int:
        """The cache is full: which key goes? remove() is called next."""
        return self.queue[0]

    def remove(self, key: int) -> None:
        """The key has left the cache."""
        self.queue.remove(key)


def main() -> None:
    _start, _version, capacity, *_ = input().split()
    policy = Policy(int(capacity))
    for line in sys.stdin:
        word, *numbers = line.split()
        if word == "insert":
            policy.insert(int(numbers[0]))
        elif word == "hit":
            policy.hit(int(numbers[0]))
        elif word == "remove":
            policy.remove(int(numbers[0]))
        elif word == "victim":
            print("evict", policy.victim(), flush=True)


if __name__ == "__main__":
    main()
