ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(FILTER_CFLAGS) $(DEPS_CFLAGS)
# Contraction stays off so that seeded runs give the same figures on every processor.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-semantic-interposition
ARFLAGS = cr

CLEANFILES = $(EXTRA_PROGRAMS) resources.c resources.xml splaycache.1 completion/splaycache \
	threads/code.o threads/splaycache threads/unit
EXTRA_DIST = LICENSE quickstart debian docs $(resources) $(pkgconfig_templates) $(script_tests) \
	filter/splaycache-filter.sym src/manual/completion.bash tests/bench/run.sh tests/browser \
	tests/fixtures tests/fuzz/run.sh tests/scenario/har-lib.sh tests/scenario/leaks.supp \
	tests/scenario/lib.sh tests/scenario/outside.c tests/scenario/reading.sh \
	tests/scenario/threads.sh tests/screen/lib.sh

.PHONY: bench bench-programs check-browser check-threads deb fuzz fuzz-targets print-lint-flags

## The filter library

noinst_LTLIBRARIES = libfilter.la
libfilter_la_LIBADD = $(FILTER_LIBS) -lm
libfilter_la_SOURCES = \
	filter/batch.c filter/bloom.c filter/bloom.h filter/concurrent.c filter/concurrent.h \
	filter/container.c filter/container.h filter/counting.c filter/counting.h filter/error.c \
	filter/error.h filter/field.c filter/field.h filter/hash.c filter/hash.h \
	filter/iblt-cell.c filter/iblt-cell.h filter/iblt-file.c filter/iblt.c filter/iblt.h \
	filter/item.c filter/item.h filter/memory.c filter/memory.h filter/random.h \
	filter/scalable-file.c filter/scalable.c filter/scalable.h filter/shape.c filter/shape.h \
	filter/storage.c filter/storage.h filter/vector.c filter/vector.h

# The installed library is filter/ again, with only the functions of its header exported. Whoever
# adds one raises the version to current+1:0:age+1; none is ever changed or taken away.
lib_LTLIBRARIES = libsplaycache-filter.la
libsplaycache_filter_la_SOURCES =
libsplaycache_filter_la_LIBADD = libfilter.la
libsplaycache_filter_la_LDFLAGS = -version-info 1:0:0 -pthread -no-undefined \
	-export-symbols $(srcdir)/filter/splaycache-filter.sym
EXTRA_libsplaycache_filter_la_DEPENDENCIES = filter/splaycache-filter.sym

## The program

bin_PROGRAMS = splaycache
splaycache_SOURCES = src/main.c
splaycache_LDADD = $(app_libs)
EXTRA_splaycache_DEPENDENCIES = libapp.a

# All but main(), shared with the tests. Its objects are linked, not the archive, since nothing
# refers to the one that registers data/.
noinst_LIBRARIES = libapp.a
app_libs = $(libapp_a_OBJECTS) libfilter.la $(DEPS_LIBS)
nodist_libapp_a_SOURCES = resources.c
libapp_a_SOURCES = \
	cache/batch.c cache/blocklist-line.c cache/blocklist-line.h cache/blocklist.c \
	cache/blocklist.h cache/cache.c cache/cache.h cache/copy.c cache/counters.c \
	cache/counters.h cache/curve.c cache/curve.h cache/distance.c cache/distance.h \
	cache/doorkeeper.c cache/doorkeeper.h cache/event.c cache/event.h cache/excerpt.h \
	cache/gate.c cache/gate.h cache/idmap.c cache/idmap.h cache/key.c cache/key.h \
	cache/ledger.c cache/ledger.h cache/pipeline.c cache/pool.c cache/pool.h cache/prefetch.h \
	cache/private.h cache/request.h cache/scout.c cache/scout.h cache/simulation.c \
	cache/simulation.h cache/splay.c cache/splay.h cache/store.c cache/store.h cache/urls.c \
	cache/urls.h \
	cache/http/browser.c cache/http/browser.h cache/http/date.c cache/http/date.h \
	cache/http/exchange.c cache/http/exchange.h cache/http/freshness.c cache/http/freshness.h \
	cache/http/headers.c cache/http/headers.h cache/http/profile.c cache/http/profile.h \
	cache/http/range.c cache/http/range.h cache/http/stored.c cache/http/stored.h \
	cache/http/wishes.c cache/http/wishes.h \
	cache/policy/arc.c cache/policy/chromium.c cache/policy/clock.c cache/policy/deepest.c \
	cache/policy/fifo.c cache/policy/firefox.c cache/policy/gaps.c cache/policy/gaps.h \
	cache/policy/gdsf.c cache/policy/heap.c cache/policy/heap.h cache/policy/heights.c \
	cache/policy/heights.h cache/policy/lfu.c cache/policy/lirs.c cache/policy/lru.c \
	cache/policy/opt.c cache/policy/plugin.c cache/policy/plugin.h cache/policy/policy.c \
	cache/policy/policy.h cache/policy/queue.c cache/policy/queue.h cache/policy/random.c \
	cache/policy/s3fifo.c cache/policy/segment.c cache/policy/segment.h cache/policy/sieve.c \
	cache/policy/sketch.c cache/policy/sketch.h cache/policy/skyline.c cache/policy/skyline.h \
	cache/policy/slru.c cache/policy/twoq.c cache/policy/wtinylfu.c \
	src/cli/args.c src/cli/args.h src/cli/command.h src/cli/commands.c src/cli/commands.h \
	src/cli/compare.c src/cli/convert.c src/cli/curve.c src/cli/datafile.c src/cli/datafile.h \
	src/cli/demo.c src/cli/describe.c src/cli/digest.c src/cli/digest.h src/cli/filter-info.c \
	src/cli/filter-size.c src/cli/filter.c src/cli/filter.h src/cli/generate.c src/cli/help.c \
	src/cli/help.h src/cli/iblt-text.c src/cli/iblt-text.h src/cli/iblt.c src/cli/items.c \
	src/cli/items.h src/cli/lesson.c src/cli/merge.c src/cli/quiz.c src/cli/replay.c \
	src/cli/replay.h src/cli/revisit.c src/cli/screen.c src/cli/screen.h src/cli/settings.c \
	src/cli/settings.h src/cli/topics.c \
	src/compare/accuracy.c src/compare/accuracy.h src/compare/comparison.c \
	src/compare/comparison.h src/compare/grid.c src/compare/grid.h src/compare/jobs.c \
	src/compare/jobs.h src/compare/lists.c src/compare/lists.h src/compare/page.c \
	src/compare/pivot.c src/compare/pivot.h src/compare/plan.c src/compare/plan.h \
	src/compare/results.c src/compare/results.h src/compare/source.c src/compare/source.h \
	src/compare/standing.c src/compare/standing.h src/compare/sweep.c src/compare/sweep.h \
	src/compare/view.c src/compare/view.h \
	src/generate/browse.c src/generate/loop.c src/generate/model.c src/generate/model.h \
	src/generate/ranks.c src/generate/ranks.h src/generate/scan.c src/generate/web.c \
	src/generate/web.h src/generate/zipf.c \
	src/lesson/claims.c src/lesson/cues.c src/lesson/directives.c src/lesson/draft.h \
	src/lesson/figures.c src/lesson/figures.h src/lesson/handout.c src/lesson/lesson.c \
	src/lesson/lesson.h src/lesson/pane_iblt.c src/lesson/pane_table.c src/lesson/pane_words.c \
	src/lesson/panes.c src/lesson/panes.h src/lesson/parse.c src/lesson/peeling.c \
	src/lesson/peeling.h src/lesson/player.c src/lesson/readings.c src/lesson/readings.h \
	src/lesson/set.c src/lesson/stage.c src/lesson/stage.h \
	src/quiz/bloom.c src/quiz/eviction.c src/quiz/form.c src/quiz/form.h src/quiz/marks.c \
	src/quiz/marks.h src/quiz/replies.c src/quiz/replies.h src/quiz/sheet.c src/quiz/sheet.h \
	src/quiz/sizing.c src/quiz/splay.c \
	src/report/advice.c src/report/advice.h src/report/chart.c src/report/chart.h \
	src/report/curve.c src/report/curve.h src/report/draw.c src/report/draw.h \
	src/report/events.c src/report/events.h src/report/html.c src/report/html.h \
	src/report/pen.c src/report/pen.h src/report/plot.c src/report/plot.h src/report/profile.c \
	src/report/profile.h src/report/revisit.c src/report/revisit.h src/report/revisit_print.c \
	src/report/rows.c src/report/rows.h src/report/scale.c src/report/scale.h \
	src/report/sketch.c src/report/summary.c src/report/summary.h src/report/table.c \
	src/report/table.h \
	src/trace/archive.c src/trace/catalog.c src/trace/cells.c src/trace/cells.h \
	src/trace/clf.c src/trace/collection.c src/trace/collection.h src/trace/date.c \
	src/trace/date.h src/trace/detect.c src/trace/detect.h src/trace/fields.c \
	src/trace/fields.h src/trace/file.c src/trace/file.h src/trace/findings.c \
	src/trace/foreign.c src/trace/format.c src/trace/format.h src/trace/guess.c \
	src/trace/gzip.c src/trace/har.c src/trace/har.h src/trace/har_cache.c \
	src/trace/har_site.c src/trace/header.c src/trace/history.c src/trace/input.c \
	src/trace/input.h src/trace/jsonl.c src/trace/layout.c src/trace/layout.h src/trace/list.c \
	src/trace/list.h src/trace/number.c src/trace/number.h src/trace/oracle.c \
	src/trace/oracle.h src/trace/pack.c src/trace/pack.h src/trace/reader.c src/trace/reader.h \
	src/trace/recording.c src/trace/recording.h src/trace/row.c src/trace/row.h \
	src/trace/scan.c src/trace/scan.h src/trace/site.c src/trace/site.h src/trace/snapshot.c \
	src/trace/snapshot.h src/trace/source.c src/trace/source.h src/trace/span.c \
	src/trace/span.h src/trace/squid.c src/trace/stream.c src/trace/stream.h src/trace/table.c \
	src/trace/tokens.c src/trace/tokens.h src/trace/w3c.c src/trace/writer.c \
	src/trace/writer.h \
	src/tui/bar.c src/tui/bindings.c src/tui/canvas.c src/tui/canvas.h src/tui/cells.c \
	src/tui/cells.h src/tui/change.c src/tui/checkpoints.c src/tui/checkpoints.h \
	src/tui/draw.c src/tui/drawing.c src/tui/drawing.h src/tui/editor.c src/tui/editor.h \
	src/tui/feed.c src/tui/feed.h src/tui/frames.c src/tui/frames.h src/tui/guess.c \
	src/tui/help.c src/tui/intro.c src/tui/journal.c src/tui/journal.h src/tui/label.c \
	src/tui/label.h src/tui/lanes.c src/tui/lanes.h src/tui/look.c src/tui/narrate.c \
	src/tui/narrate.h src/tui/pane.c src/tui/pane.h src/tui/pane_entries.c \
	src/tui/pane_filter.c src/tui/pane_log.c src/tui/pane_owners.c src/tui/pane_race.c \
	src/tui/pane_stats.c src/tui/pane_tree.c src/tui/pane_verdict.c src/tui/play.c \
	src/tui/private.h src/tui/save.c src/tui/screen.c src/tui/screen.h src/tui/script.c \
	src/tui/script.h src/tui/session.c src/tui/session.h src/tui/signals.c src/tui/signals.h \
	src/tui/survey.c src/tui/survey.h src/tui/svg.c src/tui/svg.h src/tui/terminal.c \
	src/tui/terminal.h src/tui/view.c src/tui/view.h \
	src/util/csv.c src/util/csv.h src/util/fatal.c src/util/fatal.h src/util/json.c \
	src/util/json.h src/util/output.c src/util/output.h src/util/progress.c \
	src/util/progress.h src/util/shell.c src/util/shell.h src/util/slurp.c src/util/slurp.h \
	src/util/text.c src/util/text.h src/util/units.c src/util/units.h

# data/ is built into the program.
resources = \
	data/demo.csv data/demo.har data/report.css \
	data/lessons/admission.lesson data/lessons/bloom.lesson data/lessons/browser.lesson \
	data/lessons/eviction.lesson data/lessons/forgetting.lesson data/lessons/hits.lesson \
	data/lessons/iblt.lesson data/lessons/sizing.lesson data/lessons/splay.lesson
resources.c: $(resources) Makefile
	$(AM_V_GEN){ echo '<gresources><gresource prefix="/splaycache">'; \
	  for file in $(resources); do echo "<file compressed=\"true\">$${file#data/}</file>"; done; \
	  echo '</gresource></gresources>'; } >resources.xml
	$(AM_V_at)$(GLIB_COMPILE_RESOURCES) --sourcedir=$(srcdir)/data --generate-source \
	  --c-name=sc_data --target=$@ resources.xml

## The man page and the completion, written from the table of commands

noinst_PROGRAMS = src/manual/manual
src_manual_manual_SOURCES = \
	src/manual/completion.c src/manual/main.c src/manual/manual.h src/manual/roff.c
src_manual_manual_LDADD = $(app_libs)
EXTRA_src_manual_manual_DEPENDENCIES = libapp.a
nodist_man_MANS = splaycache.1
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = completion/splaycache
splaycache.1: docs/splaycache.1.in src/manual/manual$(EXEEXT)
	$(AM_V_GEN)src/manual/manual roff <$(srcdir)/docs/splaycache.1.in >$@.new && mv $@.new $@
completion/splaycache: src/manual/completion.bash src/manual/manual$(EXEEXT)
	@$(MKDIR_P) completion
	$(AM_V_GEN)src/manual/manual completion <$(srcdir)/src/manual/completion.bash >$@.new && \
	  mv $@.new $@

## Installing

include_HEADERS = filter/splaycache-filter.h cache/policy/splaycache-policy.h
pkgconfig_templates = filter/splaycache-filter.pc.in cache/policy/splaycache-policy.pc.in

# The pkg-config files are written here, since `make install prefix=DIR` may be the first to name
# the folders. The manual keeps its folders, so that its links work where it is installed.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)' '$(DESTDIR)$(docdir)/docs/examples'
	for template in $(pkgconfig_templates); do \
	  file='$(DESTDIR)$(pkgconfigdir)'/`basename $$template .in`; \
	  sed -e 's|[@]prefix@|$(prefix)|' -e 's|[@]libdir@|$(libdir)|' \
	    -e 's|[@]includedir@|$(includedir)|' -e 's|[@]version@|$(VERSION)|' \
	    $(srcdir)/$$template >"$$file" && chmod 644 "$$file" || exit 1; \
	done
	$(INSTALL_DATA) $(srcdir)/README.md $(srcdir)/LICENSE '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/docs/examples/* '$(DESTDIR)$(docdir)/docs/examples'
uninstall-local:
	for template in $(pkgconfig_templates); do \
	  rm -f '$(DESTDIR)$(pkgconfigdir)'/`basename $$template .in`; \
	done
	rm -rf '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/README.md' '$(DESTDIR)$(docdir)/LICENSE'

# The package is built from the tarball, in deb/.
deb: dist
	rm -rf deb && $(MKDIR_P) deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && MAKEFLAGS= DEB_BUILD_OPTIONS='nocheck terse noautodbgsym' \
	  dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck
	@ls $(abs_builddir)/deb/*.deb

## Tests, which all speak TAP

check_PROGRAMS = tests/unit/run
tests_unit_run_LDADD = $(app_libs) $(CUNIT_LIBS)
EXTRA_tests_unit_run_DEPENDENCIES = libapp.a
tests_unit_run_SOURCES = \
	tests/unit/args.c \
	tests/unit/blocklist.c tests/unit/bloom.c tests/unit/curve.c tests/unit/engine.c \
	tests/unit/filter-files.c tests/unit/filter-threads.c tests/unit/harness.c \
	tests/unit/harness.h tests/unit/hash.c tests/unit/http.c tests/unit/iblt.c \
	tests/unit/keys.c tests/unit/numbered.h tests/unit/policy_laws.c tests/unit/policy_lists.c \
	tests/unit/policy_rig.c tests/unit/policy_rig.h tests/unit/policy_scores.c \
	tests/unit/quiz.c tests/unit/reader.c tests/unit/scalable.c tests/unit/session.c \
	tests/unit/splay.c tests/unit/text.c tests/unit/values.c
script_tests = \
	tests/screen/counts.sh tests/screen/lesson.sh tests/screen/looking.sh \
	tests/screen/monkey.sh tests/screen/playing.sh tests/screen/terminal.sh \
	tests/screen/typing.sh \
	tests/scenario/blocklist.sh tests/scenario/browser.sh tests/scenario/compare.sh \
	tests/scenario/convert.sh tests/scenario/curve.sh tests/scenario/describe.sh \
	tests/scenario/docs.sh tests/scenario/filter-files.sh tests/scenario/filter.sh \
	tests/scenario/generate.sh tests/scenario/har.sh tests/scenario/iblt.sh \
	tests/scenario/interface.sh tests/scenario/jobs.sh tests/scenario/lesson.sh \
	tests/scenario/library.sh tests/scenario/limits.sh tests/scenario/plugin.sh \
	tests/scenario/policies.sh tests/scenario/quiz.sh tests/scenario/read-files.sh \
	tests/scenario/read-lists.sh tests/scenario/read-logs.sh tests/scenario/read-tables.sh \
	tests/scenario/replay.sh tests/scenario/report.sh tests/scenario/revisit.sh \
	tests/scenario/writes.sh

TESTS = tests/unit/run $(script_tests)
TEST_EXTENSIONS = .sh
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(tap_driver)
SH_LOG_DRIVER = $(tap_driver)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SC_BUILD='$(abs_top_builddir)' SC_SOURCE='$(abs_top_srcdir)';

# Against the real Chromium, which `make check` does not need.
check-browser: splaycache$(EXEEXT)
	node $(srcdir)/tests/browser/live.mjs $(abs_builddir)/splaycache$(EXEEXT)

# The code that runs on threads, built again under ThreadSanitizer; the rest comes from libapp.a.
# Its address-space layout does not suit newer kernels' randomising, which setarch turns off.
thread_sources = $(srcdir)/filter/*.c $(srcdir)/src/cli/filter.c $(srcdir)/src/cli/items.c
thread_compile = $(CC) $(AM_CPPFLAGS) $(AM_CFLAGS) -g -O1 -fsanitize=thread
thread_libs = libapp.a $(FILTER_LIBS) $(DEPS_LIBS) -lm
check-threads: libapp.a
	@$(MKDIR_P) threads
	@$(thread_compile) -r -nostdlib -o threads/code.o $(thread_sources)
	@$(thread_compile) -o threads/splaycache $(srcdir)/src/main.c threads/code.o $(thread_libs)
	@$(thread_compile) -o threads/unit $(srcdir)/tests/unit/harness.c \
	  $(srcdir)/tests/unit/filter-threads.c threads/code.o $(thread_libs) $(CUNIT_LIBS)
	@SC_BUILD='$(abs_top_builddir)/threads' setarch -R bash $(srcdir)/tests/scenario/threads.sh

# The last two folders stand in for the installed headers, which the examples include.
print-lint-flags:
	@echo -std=c11 -D_GNU_SOURCE -I$(abs_top_srcdir) -I$(abs_top_builddir) \
	  `echo $(FILTER_CFLAGS) $(DEPS_CFLAGS) | sed 's/-I/-isystem/g'` \
	  -idirafter $(abs_top_srcdir)/filter -I$(abs_top_srcdir)/cache/policy

## Benchmarks and fuzzing

EXTRA_PROGRAMS = tests/bench/filter tests/fuzz/fuzz

tests_bench_filter_SOURCES = tests/bench/filter.c
tests_bench_filter_CPPFLAGS = $(AM_CPPFLAGS) $(BLOOM_CFLAGS)
tests_bench_filter_LDADD = libfilter.la $(BLOOM_LIBS)
bench-programs: splaycache$(EXEEXT) tests/bench/filter$(EXEEXT)
bench: bench-programs
	@SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/bench/run.sh

# The fuzz targets need everything built again by clang, which happens in fuzz/.
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.c
tests_fuzz_fuzz_LDADD = $(app_libs)
tests_fuzz_fuzz_LDFLAGS = -fsanitize=fuzzer
EXTRA_tests_fuzz_fuzz_DEPENDENCIES = libapp.a
fuzz_flags = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
fuzz-targets:
	test -f fuzz/Makefile || { $(MKDIR_P) fuzz && cd fuzz && \
	  $(abs_top_srcdir)/configure --quiet --disable-shared CC=clang CFLAGS='$(fuzz_flags)'; }
	$(MAKE) -C fuzz tests/fuzz/fuzz$(EXEEXT)
fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh
