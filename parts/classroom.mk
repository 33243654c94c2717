# Sources, data and tests: classroom.
libapp_a_SOURCES += \
	src/cli/generate.c \
	src/cli/quiz.c \
	src/generate/browse.c \
	src/generate/loop.c \
	src/generate/model.c src/generate/model.h \
	src/generate/ranks.c src/generate/ranks.h \
	src/generate/scan.c \
	src/generate/web.c src/generate/web.h \
	src/generate/zipf.c \
	src/quiz/bloom.c \
	src/quiz/eviction.c \
	src/quiz/form.c src/quiz/form.h \
	src/quiz/marks.c src/quiz/marks.h \
	src/quiz/sheet.c src/quiz/sheet.h \
	src/quiz/sizing.c \
	src/quiz/splay.c \
	src/util/slurp.c src/util/slurp.h
resources += \
	data/demo.csv
tests_unit_run_SOURCES += tests/unit/quiz.c
script_tests += \
	tests/scenario/generate.sh \
	tests/scenario/quiz.sh
EXTRA_DIST += tests/fixtures/quiz
