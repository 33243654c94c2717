# Sources, data and tests: classroom.
