# Sources, data and tests: compare.
