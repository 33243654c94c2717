# Sources, data and tests: classroom.
libapp_a_SOURCES += \
	src/cli/generate.c \
	src/cli/lesson.c \
	src/cli/quiz.c \
	src/generate/browse.c \
	src/generate/loop.c \
	src/generate/model.c src/generate/model.h \
	src/generate/ranks.c src/generate/ranks.h \
	src/generate/scan.c \
	src/generate/web.c src/generate/web.h \
	src/generate/zipf.c \
	src/lesson/claims.c \
	src/lesson/cues.c \
	src/lesson/directives.c \
	src/lesson/draft.h \
	src/lesson/figures.c src/lesson/figures.h \
	src/lesson/handout.c \
	src/lesson/lesson.c src/lesson/lesson.h \
	src/lesson/pane_iblt.c \
	src/lesson/pane_table.c \
	src/lesson/pane_words.c \
	src/lesson/panes.c src/lesson/panes.h \
	src/lesson/parse.c \
	src/lesson/peeling.c src/lesson/peeling.h \
	src/lesson/player.c \
	src/lesson/readings.c src/lesson/readings.h \
	src/lesson/set.c \
	src/lesson/stage.c src/lesson/stage.h \
	src/quiz/bloom.c \
	src/quiz/eviction.c \
	src/quiz/form.c src/quiz/form.h \
	src/quiz/marks.c src/quiz/marks.h \
	src/quiz/replies.c src/quiz/replies.h \
	src/quiz/sheet.c src/quiz/sheet.h \
	src/quiz/sizing.c \
	src/quiz/splay.c \
	src/util/slurp.c src/util/slurp.h
resources += \
	data/demo.csv \
	data/lessons/admission.lesson \
	data/lessons/bloom.lesson \
	data/lessons/browser.lesson \
	data/lessons/eviction.lesson \
	data/lessons/forgetting.lesson \
	data/lessons/hits.lesson \
	data/lessons/iblt.lesson \
	data/lessons/sizing.lesson \
	data/lessons/splay.lesson
tests_unit_run_SOURCES += tests/unit/quiz.c
script_tests += \
	tests/scenario/generate.sh \
	tests/scenario/lesson.sh \
	tests/scenario/quiz.sh \
	tests/screen/lesson.sh
EXTRA_DIST += tests/fixtures/quiz
