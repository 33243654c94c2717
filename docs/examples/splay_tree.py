"""A splay tree as a program. So far it is a plain search tree.

    splaycache grade 'exec:python3 splay_tree.py' --task splay-tree

Write splay() and delete(), and leave spell() and main() as they are.
"""

from __future__ import annotations

import sys


class Node:
    def __init__(self, key: int, parent: Node | None) -> None:
        self.key = key
        self.parent = parent
        self.left: Node | None = None
        self.right: Node | None = None


class SplayTree:
    def __init__(self) -> None:
        self.root: Node | None = None

    def splay(self, node: Node) -> None:
        """Lift node to the root, from the bottom up, by zig, zig-zig and zig-zag steps."""

    def insert(self, key: int) -> None:
        """The key is not in the tree. Hang it as a leaf, and splay it."""
        parent, below = None, self.root
        while below is not None:
            parent, below = below, below.left if key < below.key else below.right
        node = Node(key, parent)
        if parent is None:
            self.root = node
        elif key < parent.key:
            parent.left = node
        else:
            parent.right = node
        self.splay(node)

    def find(self, key: int) -> None:
        """The key is in the tree. Splay it."""
        node = self.root
        while node is not None and node.key != key:
            node = node.left if key < node.key else node.right
        if node is not None:
            self.splay(node)

    def delete(self, key: int) -> None:
        """The key is in the tree. Splay it and take it out, which leaves two trees.

        Splay the largest key of the left one to its top, and hang the right one there.
        """


def spell(node: Node | None) -> str:
    if node is None:
        return ""
    if node.left is None and node.right is None:
        return str(node.key)
    return f"{node.key}({spell(node.left)},{spell(node.right)})"


def main() -> None:
    input()  # start 1 splay-tree
    tree = SplayTree()
    for line in sys.stdin:
        word, *numbers = line.split()
        if word == "insert":
            tree.insert(int(numbers[0]))
        elif word == "find":
            tree.find(int(numbers[0]))
        elif word == "delete":
            tree.delete(int(numbers[0]))
        elif word == "clear":
            tree = SplayTree()
        print("tree", spell(tree.root) or "-", flush=True)


if __name__ == "__main__":
    main()
