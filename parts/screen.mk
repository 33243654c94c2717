# Sources, data and tests: screen.
