libapp_a_SOURCES += \
	src/cli/convert.c \
	src/cli/describe.c \
	src/report/profile.c src/report/profile.h \
	src/report/rows.c src/report/rows.h \
	src/trace/archive.c \
	src/trace/cells.c src/trace/cells.h \
	src/trace/clf.c \
	src/trace/collection.c src/trace/collection.h \
	src/trace/date.c src/trace/date.h \
	src/trace/detect.c src/trace/detect.h \
	src/trace/fields.c src/trace/fields.h \
	src/trace/file.c src/trace/file.h \
	src/trace/findings.c \
	src/trace/foreign.c \
	src/trace/format.c src/trace/format.h \
	src/trace/guess.c \
	src/trace/gzip.c \
	src/trace/header.c \
	src/trace/history.c \
	src/trace/input.c src/trace/input.h \
	src/trace/jsonl.c \
	src/trace/layout.c src/trace/layout.h \
	src/trace/list.c src/trace/list.h \
	src/trace/number.c src/trace/number.h \
	src/trace/oracle.c src/trace/oracle.h \
	src/trace/pack.c src/trace/pack.h \
	src/trace/reader.c \
	src/trace/row.c src/trace/row.h \
	src/trace/scan.c src/trace/scan.h \
	src/trace/site.c src/trace/site.h \
	src/trace/snapshot.c src/trace/snapshot.h \
	src/trace/source.c src/trace/source.h \
	src/trace/span.c src/trace/span.h \
	src/trace/squid.c \
	src/trace/table.c \
	src/trace/tokens.c src/trace/tokens.h \
	src/trace/w3c.c \
	src/trace/writer.c src/trace/writer.h
tests_unit_run_SOURCES += tests/unit/reader.c
tests_unit_run_SOURCES += tests/unit/values.c
script_tests += tests/scenario/read-lists.sh
script_tests += tests/scenario/read-tables.sh
script_tests += tests/scenario/read-logs.sh
script_tests += tests/scenario/read-files.sh
script_tests += tests/scenario/describe.sh
script_tests += tests/scenario/convert.sh
EXTRA_DIST += tests/scenario/reading.sh
