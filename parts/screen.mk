libapp_a_SOURCES += \
	src/cli/demo.c \
	src/cli/screen.c src/cli/screen.h \
	src/tui/bar.c \
	src/tui/bindings.c \
	src/tui/canvas.c src/tui/canvas.h \
	src/tui/cells.c src/tui/cells.h \
	src/tui/change.c \
	src/tui/checkpoints.c src/tui/checkpoints.h \
	src/tui/draw.c \
	src/tui/drawing.c src/tui/drawing.h \
	src/tui/editor.c src/tui/editor.h \
	src/tui/feed.c src/tui/feed.h \
	src/tui/frames.c src/tui/frames.h \
	src/tui/guess.c \
	src/tui/help.c \
	src/tui/intro.c \
	src/tui/journal.c src/tui/journal.h \
	src/tui/label.c src/tui/label.h \
	src/tui/lanes.c src/tui/lanes.h \
	src/tui/look.c \
	src/tui/narrate.c src/tui/narrate.h \
	src/tui/pane.c src/tui/pane.h \
	src/tui/pane_entries.c \
	src/tui/pane_filter.c \
	src/tui/pane_log.c \
	src/tui/pane_owners.c \
	src/tui/pane_race.c \
	src/tui/pane_stats.c \
	src/tui/pane_tree.c \
	src/tui/pane_verdict.c \
	src/tui/play.c \
	src/tui/private.h \
	src/tui/save.c \
	src/tui/screen.c src/tui/screen.h \
	src/tui/script.c src/tui/script.h \
	src/tui/session.c src/tui/session.h \
	src/tui/signals.c src/tui/signals.h \
	src/tui/survey.c src/tui/survey.h \
	src/tui/svg.c src/tui/svg.h \
	src/tui/terminal.c src/tui/terminal.h \
	src/tui/view.c src/tui/view.h

tests_unit_run_SOURCES += tests/unit/session.c
EXTRA_DIST += tests/screen/lib.sh
script_tests += \
	tests/screen/counts.sh \
	tests/screen/looking.sh \
	tests/screen/monkey.sh \
	tests/screen/playing.sh \
	tests/screen/terminal.sh \
	tests/screen/typing.sh
