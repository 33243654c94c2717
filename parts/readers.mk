# Sources, data and tests: readers.
