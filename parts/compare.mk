libapp_a_SOURCES += \
	src/cli/compare.c \
	src/cli/curve.c \
	src/cli/merge.c \
	src/compare/accuracy.c src/compare/accuracy.h \
	src/compare/comparison.c src/compare/comparison.h \
	src/compare/grid.c src/compare/grid.h \
	src/compare/jobs.c src/compare/jobs.h \
	src/compare/lists.c src/compare/lists.h \
	src/compare/page.c \
	src/compare/pivot.c src/compare/pivot.h \
	src/compare/plan.c src/compare/plan.h \
	src/compare/results.c src/compare/results.h \
	src/compare/source.c src/compare/source.h \
	src/compare/standing.c src/compare/standing.h \
	src/compare/sweep.c src/compare/sweep.h \
	src/compare/view.c src/compare/view.h \
	src/report/chart.c src/report/chart.h \
	src/report/curve.c src/report/curve.h \
	src/report/draw.c src/report/draw.h \
	src/report/html.c src/report/html.h \
	src/report/pen.c src/report/pen.h \
	src/report/plot.c src/report/plot.h \
	src/report/scale.c src/report/scale.h \
	src/report/sketch.c \
	src/report/table.c src/report/table.h \
	src/util/shell.c src/util/shell.h

resources += data/report.css

script_tests += \
	tests/scenario/compare.sh \
	tests/scenario/curve.sh \
	tests/scenario/jobs.sh \
	tests/scenario/report.sh

EXTRA_DIST += tests/scenario/leaks.supp
