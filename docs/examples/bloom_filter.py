"""A Bloom filter as a program. So far it remembers nothing.

    splaycache grade 'exec:python3 bloom_filter.py' --task bloom-filter

Change the class, and leave main() as it is. Only self.bits may remember keys: it is copied to a new
filter before the queries. hashlib has good hash functions.
"""

import sys


class BloomFilter:
    def __init__(self, items: int, rate: float) -> None:
        """Choose the cells and the hashes for that many keys, at that rate of false positives."""
        self.bits = bytearray(1)  # eight cells to a byte

    def add(self, key: str) -> None:
        """Set the key's cells."""

    def has(self, key: str) -> bool:
        """False if the key was surely never added."""
        return False


def main() -> None:
    input()  # start 1 bloom-filter
    for line in sys.stdin:
        word, *fields = line.split()
        if word == "new":
            bloom = BloomFilter(int(fields[0]), float(fields[1]))
        elif word == "add":
            bloom.add(fields[0])
        elif word == "save":
            print("bits", bloom.bits.hex(), flush=True)
        elif word == "load":
            bloom.bits = bytearray.fromhex("".join(fields))
        elif word == "has":
            print("answer", "yes" if bloom.has(fields[0]) else "no", flush=True)


if __name__ == "__main__":
    main()
