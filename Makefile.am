ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(FILTER_CFLAGS) $(DEPS_CFLAGS)
# Contraction stays off so that seeded runs give the same figures on every processor.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-semantic-interposition
ARFLAGS = cr

CLEANFILES = $(EXTRA_PROGRAMS) resources.c resources.xml splaycache.1 completion/splaycache
EXTRA_DIST = \
	$(pkgconfig_templates) \
	$(resources) \
	CONTRIBUTING.md \
	LICENSE \
	biome.json \
	debian \
	docs \
	filter/splaycache-filter.sym \
	quickstart \
	src/manual/completion.bash \
	tests/arm64 \
	src/web \
	tests/bench/run.sh \
	tests/browser \
	tests/fixtures \
	tests/servers \
	tests/fuzz/run.sh \
	tests/scenario \
	tests/threads \
	tests/screen \
	tests/web

# A folder above is copied from the build folder too, where `make check` leaves its logs.
dist-hook:
	cd $(distdir)/tests && rm -f scenario/*.log scenario/*.trs screen/*.log screen/*.trs

.PHONY: bench bench-programs check-arm64 check-browser check-fuzz check-recipe check-servers \
	check-threads coverage deb format fuzz fuzz-targets print-lint-flags web

## The filter library

noinst_LTLIBRARIES = libfilter.la
libfilter_la_LIBADD = $(FILTER_LIBS) -lm
libfilter_la_SOURCES = \
	filter/batch.c \
	filter/bloom.c \
	filter/bloom.h \
	filter/concurrent.c \
	filter/concurrent.h \
	filter/container.c \
	filter/container.h \
	filter/counting.c \
	filter/counting.h \
	filter/destination.c \
	filter/destination.h \
	filter/draft.c \
	filter/draft.h \
	filter/error.c \
	filter/error.h \
	filter/field.c \
	filter/field.h \
	filter/hash.c \
	filter/hash.h \
	filter/iblt-cell.c \
	filter/iblt-cell.h \
	filter/iblt-file.c \
	filter/iblt.c \
	filter/iblt.h \
	filter/item.c \
	filter/item.h \
	filter/memory.c \
	filter/memory.h \
	filter/random.h \
	filter/scalable-file.c \
	filter/scalable.c \
	filter/scalable.h \
	filter/shape.c \
	filter/shape.h \
	filter/span.c \
	filter/span.h \
	filter/storage.c \
	filter/storage.h \
	filter/vector-avx2.c \
	filter/vector-avx512.c \
	filter/vector-paths.h \
	filter/vector.c \
	filter/vector.h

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
	cache/admission.c \
	cache/blocklist-line.c \
	cache/blocklist-line.h \
	cache/blocklist.c \
	cache/blocklist.h \
	cache/cache.c \
	cache/cache.h \
	cache/copy.c \
	cache/counters.c \
	cache/counters.h \
	cache/curve/curve.c \
	cache/curve/curve.h \
	cache/curve/distance.c \
	cache/curve/distance.h \
	cache/curve/suffix-sums.c \
	cache/curve/suffix-sums.h \
	cache/describe.c \
	cache/describe.h \
	cache/doorkeeper.c \
	cache/doorkeeper.h \
	cache/entries.h \
	cache/event.c \
	cache/event.h \
	cache/expiry.c \
	cache/fast/backlog.c \
	cache/fast/backlog.h \
	cache/fast/batch.c \
	cache/fast/changes.c \
	cache/fast/changes.h \
	cache/fast/excerpt.h \
	cache/fast/lru-tape.c \
	cache/fast/lru-tape.h \
	cache/fast/neighbours.c \
	cache/fast/neighbours.h \
	cache/fast/rank-set.h \
	cache/fast/splay.h \
	cache/fast/tag.h \
	cache/fast/tree.c \
	cache/fast/tree.h \
	cache/gate.c \
	cache/gate.h \
	cache/http/browser.c \
	cache/http/browser.h \
	cache/http/date.c \
	cache/http/date.h \
	cache/http/exchange.c \
	cache/http/exchange.h \
	cache/http/freshness.c \
	cache/http/freshness.h \
	cache/http/headers.c \
	cache/http/headers.h \
	cache/http/loose-control.c \
	cache/http/loose-control.h \
	cache/http/no-vary-search.c \
	cache/http/no-vary-search.h \
	cache/http/profile.c \
	cache/http/profile.h \
	cache/http/range.c \
	cache/http/range.h \
	cache/http/request-directives.c \
	cache/http/request-directives.h \
	cache/http/shared.c \
	cache/http/shared.h \
	cache/http/stored.c \
	cache/http/stored.h \
	cache/http/turn.c \
	cache/http/turn.h \
	cache/id-map.c \
	cache/id-map.h \
	cache/key.c \
	cache/key.h \
	cache/pipeline.c \
	cache/policy/arc.c \
	cache/policy/chromium.c \
	cache/policy/clock.c \
	cache/policy/count-min.c \
	cache/policy/count-min.h \
	cache/policy/exec-pipe.c \
	cache/policy/exec-pipe.h \
	cache/policy/exec.c \
	cache/policy/exec.h \
	cache/policy/fifo.c \
	cache/policy/firefox.c \
	cache/policy/gdsf.c \
	cache/policy/gdsf.h \
	cache/policy/heap.c \
	cache/policy/heap.h \
	cache/policy/hyperbolic.c \
	cache/policy/lecar.c \
	cache/policy/lfu.c \
	cache/policy/lfuda.c \
	cache/policy/lhd.c \
	cache/policy/lirs.c \
	cache/policy/lottery.c \
	cache/policy/lottery.h \
	cache/policy/lru.c \
	cache/policy/opt-size.c \
	cache/policy/opt.c \
	cache/policy/opt.h \
	cache/policy/plugin-view.c \
	cache/policy/plugin-view.h \
	cache/policy/plugin.c \
	cache/policy/plugin.h \
	cache/policy/policy.c \
	cache/policy/policy.h \
	cache/policy/queue.c \
	cache/policy/queue.h \
	cache/policy/random.c \
	cache/policy/running-sums.c \
	cache/policy/running-sums.h \
	cache/policy/s3fifo.c \
	cache/policy/segment.c \
	cache/policy/segment.h \
	cache/policy/sieve.c \
	cache/policy/slru.c \
	cache/policy/splay-gap-depths.c \
	cache/policy/splay-gap-depths.h \
	cache/policy/splay-heights.c \
	cache/policy/splay-heights.h \
	cache/policy/splay.c \
	cache/policy/state.c \
	cache/policy/state.h \
	cache/policy/twoq.c \
	cache/policy/wtinylfu.c \
	cache/pool.c \
	cache/pool.h \
	cache/private.h \
	cache/query.c \
	cache/request.h \
	cache/sampling.c \
	cache/sampling.h \
	cache/simulation.c \
	cache/simulation.h \
	cache/splay.c \
	cache/splay.h \
	cache/store.c \
	cache/store.h \
	cache/urls.c \
	cache/urls.h \
	src/chart/characters.c \
	src/chart/chart.c \
	src/chart/chart.h \
	src/chart/picture.c \
	src/chart/picture.h \
	src/chart/plot.c \
	src/chart/plot.h \
	src/chart/scale.c \
	src/chart/scale.h \
	src/chart/series-style.c \
	src/chart/series-style.h \
	src/cli/commands.c \
	src/cli/commands.h \
	src/cli/compare.c \
	src/cli/convert.c \
	src/cli/curve.c \
	src/cli/datafile.c \
	src/cli/datafile.h \
	src/cli/demo.c \
	src/cli/describe.c \
	src/cli/digest.c \
	src/cli/digest.h \
	src/cli/filter-info.c \
	src/cli/filter-size.c \
	src/cli/filter.c \
	src/cli/filter.h \
	src/cli/generate.c \
	src/cli/grade.c \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/homework-export.c \
	src/cli/homework-set.c \
	src/cli/homework.c \
	src/cli/homework.h \
	src/cli/iblt-text.c \
	src/cli/iblt-text.h \
	src/cli/iblt.c \
	src/cli/items.c \
	src/cli/items.h \
	src/cli/lesson.c \
	src/cli/merge.c \
	src/cli/quiz.c \
	src/cli/replay.c \
	src/cli/replay.h \
	src/cli/revisit.c \
	src/cli/screen.c \
	src/cli/screen.h \
	src/cli/topics.c \
	src/cli/web.c \
	src/compare/accuracy.c \
	src/compare/accuracy.h \
	src/compare/comparison.c \
	src/compare/comparison.h \
	src/compare/grid.c \
	src/compare/grid.h \
	src/compare/jobs.c \
	src/compare/jobs.h \
	src/compare/league-table.c \
	src/compare/league-table.h \
	src/compare/lists.c \
	src/compare/lists.h \
	src/compare/outputs.c \
	src/compare/outputs.h \
	src/compare/page.c \
	src/compare/pivot.c \
	src/compare/pivot.h \
	src/compare/plan.c \
	src/compare/plan.h \
	src/compare/results.c \
	src/compare/results.h \
	src/compare/sweep.c \
	src/compare/sweep.h \
	src/compare/workload.c \
	src/compare/workload.h \
	src/generate/browse.c \
	src/generate/loop.c \
	src/generate/model.c \
	src/generate/model.h \
	src/generate/ranks.c \
	src/generate/ranks.h \
	src/generate/scan.c \
	src/generate/web.c \
	src/generate/web.h \
	src/generate/zipf.c \
	src/homework/assignment.c \
	src/homework/assignment.h \
	src/homework/document.c \
	src/homework/document.h \
	src/homework/export/export.c \
	src/homework/export/export.h \
	src/homework/export/moodle.c \
	src/homework/export/qti.c \
	src/homework/feedback.c \
	src/homework/feedback.h \
	src/homework/folder.c \
	src/homework/folder.h \
	src/homework/grade/child.c \
	src/homework/grade/child.h \
	src/homework/grade/search.c \
	src/homework/grade/search.h \
	src/homework/grade/trial.c \
	src/homework/grade/trial.h \
	src/homework/grade/verdict.c \
	src/homework/grade/verdict.h \
	src/homework/gradebook.c \
	src/homework/gradebook.h \
	src/homework/inbox.c \
	src/homework/inbox.h \
	src/homework/owners.c \
	src/homework/owners.h \
	src/homework/page.c \
	src/homework/page.h \
	src/homework/roster-table.c \
	src/homework/roster-table.h \
	src/homework/roster.c \
	src/homework/roster.h \
	src/homework/zip.c \
	src/homework/zip.h \
	src/lesson/claims.c \
	src/lesson/cues.c \
	src/lesson/directives.c \
	src/lesson/draft.h \
	src/lesson/figures.c \
	src/lesson/figures.h \
	src/lesson/handout.c \
	src/lesson/lesson.c \
	src/lesson/lesson.h \
	src/lesson/panes.c \
	src/lesson/panes.h \
	src/lesson/panes/iblt.c \
	src/lesson/panes/table.c \
	src/lesson/panes/two-trees.c \
	src/lesson/panes/words.c \
	src/lesson/parse.c \
	src/lesson/peeling.c \
	src/lesson/peeling.h \
	src/lesson/player.c \
	src/lesson/player.h \
	src/lesson/readings.c \
	src/lesson/readings.h \
	src/lesson/rotated.c \
	src/lesson/rotated.h \
	src/lesson/set.c \
	src/lesson/slides.c \
	src/lesson/slides.h \
	src/lesson/stage.c \
	src/lesson/stage.h \
	src/quiz/bloom.c \
	src/quiz/eviction-answer.c \
	src/quiz/eviction-answer.h \
	src/quiz/eviction.c \
	src/quiz/form.c \
	src/quiz/form.h \
	src/quiz/marks.c \
	src/quiz/marks.h \
	src/quiz/plain-text.c \
	src/quiz/plain-text.h \
	src/quiz/replies.c \
	src/quiz/replies.h \
	src/quiz/sheet.c \
	src/quiz/sheet.h \
	src/quiz/sizing.c \
	src/quiz/splay.c \
	src/report/curve.c \
	src/report/curve.h \
	src/report/events.c \
	src/report/events.h \
	src/report/html.c \
	src/report/html.h \
	src/report/parameters.c \
	src/report/parameters.h \
	src/report/profile.c \
	src/report/profile.h \
	src/report/replay.c \
	src/report/replay.h \
	src/report/rows.c \
	src/report/rows.h \
	src/report/summary-json.c \
	src/report/summary.c \
	src/report/summary.h \
	src/report/table.c \
	src/report/table.h \
	src/revisit/budget.c \
	src/revisit/budget.h \
	src/revisit/causes.c \
	src/revisit/causes.h \
	src/revisit/contrast.c \
	src/revisit/contrast.h \
	src/revisit/diagnosis.c \
	src/revisit/diagnosis.h \
	src/revisit/document-advice.c \
	src/revisit/document-changes.c \
	src/revisit/document-totals.c \
	src/revisit/document.c \
	src/revisit/document.h \
	src/revisit/edits.c \
	src/revisit/edits.h \
	src/revisit/html.c \
	src/revisit/json.c \
	src/revisit/name.c \
	src/revisit/name.h \
	src/revisit/resource.c \
	src/revisit/resource.h \
	src/revisit/revisit.c \
	src/revisit/revisit.h \
	src/revisit/run.c \
	src/revisit/run.h \
	src/revisit/site.c \
	src/revisit/site.h \
	src/revisit/study.c \
	src/revisit/study.h \
	src/revisit/text.c \
	src/revisit/visits.c \
	src/revisit/visits.h \
	src/screen/canvas.c \
	src/screen/canvas.h \
	src/screen/compose.c \
	src/screen/editor.c \
	src/screen/editor.h \
	src/screen/filter-boxes.c \
	src/screen/filter-boxes.h \
	src/screen/front-end.h \
	src/screen/keys/bar.c \
	src/screen/keys/bindings.c \
	src/screen/keys/change.c \
	src/screen/keys/help.c \
	src/screen/keys/look.c \
	src/screen/keys/play.c \
	src/screen/keys/predict.c \
	src/screen/keys/save.c \
	src/screen/narrate-steps.c \
	src/screen/narrate.c \
	src/screen/narrate.h \
	src/screen/pane.c \
	src/screen/pane.h \
	src/screen/panes/entries.c \
	src/screen/panes/filter.c \
	src/screen/panes/intro.c \
	src/screen/panes/log.c \
	src/screen/panes/owners.c \
	src/screen/panes/policy.c \
	src/screen/panes/race.c \
	src/screen/panes/stats.c \
	src/screen/panes/tiers.c \
	src/screen/panes/tree.c \
	src/screen/panes/verdict.c \
	src/screen/private.h \
	src/screen/queries.c \
	src/screen/queries.h \
	src/screen/screen.c \
	src/screen/screen.h \
	src/screen/svg.c \
	src/screen/svg.h \
	src/screen/tree-layout.c \
	src/screen/tree-layout.h \
	src/screen/view.c \
	src/screen/view.h \
	src/session/address.c \
	src/session/address.h \
	src/session/checkpoints.c \
	src/session/checkpoints.h \
	src/session/demos.c \
	src/session/demos.h \
	src/session/frames.c \
	src/session/frames.h \
	src/session/journal.c \
	src/session/journal.h \
	src/session/label.c \
	src/session/label.h \
	src/session/lanes.c \
	src/session/lanes.h \
	src/session/script.c \
	src/session/script.h \
	src/session/session.c \
	src/session/session.h \
	src/settings/args.c \
	src/settings/args.h \
	src/settings/capacity.c \
	src/settings/capacity.h \
	src/settings/command.h \
	src/settings/derived.c \
	src/settings/settings.c \
	src/settings/settings.h \
	src/settings/tiers.c \
	src/terminal/feed.c \
	src/terminal/feed.h \
	src/terminal/line-editor.c \
	src/terminal/line-editor.h \
	src/terminal/run.c \
	src/terminal/run.h \
	src/terminal/signals.c \
	src/terminal/signals.h \
	src/terminal/terminal.c \
	src/terminal/terminal.h \
	src/trace/catalog.c \
	src/trace/catalog.h \
	src/trace/collection.c \
	src/trace/collection.h \
	src/trace/detect.c \
	src/trace/detect.h \
	src/trace/file.c \
	src/trace/file.h \
	src/trace/findings.c \
	src/trace/foreign.c \
	src/trace/format.c \
	src/trace/format.h \
	src/trace/formats/csv.c \
	src/trace/formats/dialects.c \
	src/trace/formats/dialects.h \
	src/trace/formats/folder.c \
	src/trace/formats/har-cache.c \
	src/trace/formats/har-cookies.c \
	src/trace/formats/har-memory.c \
	src/trace/formats/har-navigation.c \
	src/trace/formats/har-parse.c \
	src/trace/formats/har-search.c \
	src/trace/formats/har-site.c \
	src/trace/formats/har-size.c \
	src/trace/formats/har-wipes.c \
	src/trace/formats/har.c \
	src/trace/formats/har.h \
	src/trace/formats/history.c \
	src/trace/formats/json.c \
	src/trace/formats/jsonl.c \
	src/trace/formats/list.c \
	src/trace/formats/list.h \
	src/trace/formats/log.c \
	src/trace/formats/oracle.c \
	src/trace/formats/oracle.h \
	src/trace/formats/research.c \
	src/trace/formats/w3c.c \
	src/trace/io/archive.c \
	src/trace/io/gzip.c \
	src/trace/io/input.c \
	src/trace/io/input.h \
	src/trace/io/members.c \
	src/trace/io/members.h \
	src/trace/io/snapshot.c \
	src/trace/io/snapshot.h \
	src/trace/io/source.c \
	src/trace/io/source.h \
	src/trace/io/stamp.c \
	src/trace/io/stamp.h \
	src/trace/keys.c \
	src/trace/keys.h \
	src/trace/order.c \
	src/trace/order.h \
	src/trace/read-ahead.c \
	src/trace/read-ahead.h \
	src/trace/reader.c \
	src/trace/reader.h \
	src/trace/recording.c \
	src/trace/recording.h \
	src/trace/site.c \
	src/trace/site.h \
	src/trace/stream.c \
	src/trace/stream.h \
	src/trace/table/cells.c \
	src/trace/table/cells.h \
	src/trace/table/fields.c \
	src/trace/table/fields.h \
	src/trace/table/header.c \
	src/trace/table/headerless.c \
	src/trace/table/hosts.c \
	src/trace/table/hosts.h \
	src/trace/table/layout.c \
	src/trace/table/layout.h \
	src/trace/table/object.c \
	src/trace/table/object.h \
	src/trace/table/row.c \
	src/trace/table/row.h \
	src/trace/text/date.c \
	src/trace/text/date.h \
	src/trace/text/json-tokens.c \
	src/trace/text/json-tokens.h \
	src/trace/text/log-format.c \
	src/trace/text/log-format.h \
	src/trace/text/log-match.c \
	src/trace/text/number.c \
	src/trace/text/number.h \
	src/trace/text/outcome.c \
	src/trace/text/outcome.h \
	src/trace/text/scan.c \
	src/trace/text/scan.h \
	src/trace/text/unwrap.c \
	src/trace/text/words.c \
	src/trace/text/words.h \
	src/trace/text/wrappers.c \
	src/trace/text/wrappers.h \
	src/trace/write/compress.c \
	src/trace/write/compress.h \
	src/trace/write/writer.c \
	src/trace/write/writer.h \
	src/util/csv.c \
	src/util/csv.h \
	src/util/digits.h \
	src/util/divert.c \
	src/util/divert.h \
	src/util/fatal.c \
	src/util/fatal.h \
	src/util/json.c \
	src/util/json.h \
	src/util/output.c \
	src/util/output.h \
	src/util/progress.c \
	src/util/progress.h \
	src/util/shell.c \
	src/util/shell.h \
	src/util/slurp.c \
	src/util/slurp.h \
	src/util/text.c \
	src/util/text.h \
	src/util/units.c \
	src/util/units.h

# data/ is built into the program.
resources = \
	data/demo.csv \
	data/demo.har \
	data/homework.css \
	data/homework.js \
	data/lessons/admission.lesson \
	data/lessons/bloom.lesson \
	data/lessons/browser.lesson \
	data/lessons/clock.lesson \
	data/lessons/eviction.lesson \
	data/lessons/forgetting.lesson \
	data/lessons/hits.lesson \
	data/lessons/iblt.lesson \
	data/lessons/sizing.lesson \
	data/lessons/splay.lesson \
	data/lessons/tiers.lesson \
	data/report.css
resources.c: $(resources) Makefile
	$(AM_V_GEN){ echo '<gresources><gresource prefix="/splaycache">'; \
	  for file in $(resources); do echo "<file compressed=\"true\">$${file#data/}</file>"; done; \
	  echo '</gresource></gresources>'; } >resources.xml
	$(AM_V_at)$(GLIB_COMPILE_RESOURCES) --sourcedir=$(srcdir)/data --generate-source \
	  --c-name=sc_data --target=$@ resources.xml

## The web page, which needs Emscripten. It is installed if it has been built.

web:
	@$(MKDIR_P) web
	$(MAKE) -C web -f '$(abs_top_srcdir)/src/web/build/page.mk'
distclean-local:
	rm -rf web web-tools splaycache.html

## The man page and the completion, written from the table of commands

noinst_PROGRAMS = src/manual/manual
src_manual_manual_SOURCES = \
	src/manual/completion.c \
	src/manual/main.c \
	src/manual/manual.h \
	src/manual/roff.c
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
	$(INSTALL_DATA) $(srcdir)/README.md $(srcdir)/CONTRIBUTING.md $(srcdir)/LICENSE '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/docs/examples/* '$(DESTDIR)$(docdir)/docs/examples'
	if test -f splaycache.html; then $(MKDIR_P) '$(DESTDIR)$(pkgdatadir)' && \
	  $(INSTALL_DATA) splaycache.html '$(DESTDIR)$(pkgdatadir)'; fi
uninstall-local:
	rm -f '$(DESTDIR)$(pkgdatadir)/splaycache.html'
	for template in $(pkgconfig_templates); do \
	  rm -f '$(DESTDIR)$(pkgconfigdir)'/`basename $$template .in`; \
	done
	rm -rf '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/README.md' '$(DESTDIR)$(docdir)/LICENSE' \
	  '$(DESTDIR)$(docdir)/CONTRIBUTING.md'

# The package is built from the tarball, in deb/.
deb: dist
	rm -rf deb && $(MKDIR_P) deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && MAKEFLAGS= DEB_BUILD_OPTIONS='nocheck terse noautodbgsym' \
	  SPLAYCACHE_PAGE='$(abs_builddir)/splaycache.html' \
	  dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck
	@ls $(abs_builddir)/deb/*.deb

## Tests, which all speak TAP

check_PROGRAMS = tests/unit/run
tests_unit_run_LDADD = $(app_libs) $(CUNIT_LIBS)
EXTRA_tests_unit_run_DEPENDENCIES = libapp.a
tests_unit_run_SOURCES = \
	tests/unit/args.c \
	tests/unit/blocklist.c \
	tests/unit/bloom.c \
	tests/unit/catalog.c \
	tests/unit/curve.c \
	tests/unit/engine.c \
	tests/unit/fast.c \
	tests/unit/filter-files.c \
	tests/unit/filter-threads.c \
	tests/unit/harness.c \
	tests/unit/harness.h \
	tests/unit/hash.c \
	tests/unit/http.c \
	tests/unit/iblt.c \
	tests/unit/keys.c \
	tests/unit/numbered.h \
	tests/unit/policy-laws.c \
	tests/unit/policy-lists.c \
	tests/unit/policy-rig.c \
	tests/unit/policy-rig.h \
	tests/unit/policy-scores.c \
	tests/unit/policy-state.c \
	tests/unit/quiz.c \
	tests/unit/reader.c \
	tests/unit/requests.h \
	tests/unit/scalable.c \
	tests/unit/screen.c \
	tests/unit/session.c \
	tests/unit/splay.c \
	tests/unit/text.c \
	tests/unit/values.c \
	tests/unit/vector.c \
	tests/unit/web.c
script_tests = \
	tests/screen/counts.sh \
	tests/screen/lesson.sh \
	tests/screen/looking.sh \
	tests/screen/monkey.sh \
	tests/screen/playing.sh \
	tests/screen/policy.sh \
	tests/screen/terminal.sh \
	tests/screen/typing.sh \
	tests/scenario/blocklist.sh \
	tests/scenario/browser.sh \
	tests/scenario/compare.sh \
	tests/scenario/convert.sh \
	tests/scenario/curve.sh \
	tests/scenario/describe.sh \
	tests/scenario/docs.sh \
	tests/scenario/filter-files.sh \
	tests/scenario/filter.sh \
	tests/scenario/generate.sh \
	tests/scenario/grade.sh \
	tests/scenario/har.sh \
	tests/scenario/homework-class.sh \
	tests/scenario/homework.sh \
	tests/scenario/iblt.sh \
	tests/scenario/interface.sh \
	tests/scenario/jobs.sh \
	tests/scenario/lesson.sh \
	tests/scenario/library.sh \
	tests/scenario/limits.sh \
	tests/scenario/long-traces.sh \
	tests/scenario/page-loads.sh \
	tests/scenario/plugin.sh \
	tests/scenario/policies.sh \
	tests/scenario/quiz.sh \
	tests/scenario/read-files.sh \
	tests/scenario/read-kept-logs.sh \
	tests/scenario/read-lists.sh \
	tests/scenario/read-logs.sh \
	tests/scenario/read-tables.sh \
	tests/scenario/recorders.sh \
	tests/scenario/release.sh \
	tests/scenario/replay.sh \
	tests/scenario/report.sh \
	tests/scenario/revisit-advice.sh \
	tests/scenario/revisit-what-if.sh \
	tests/scenario/revisit.sh \
	tests/scenario/tiers.sh \
	tests/scenario/web.sh \
	tests/scenario/writes.sh

TESTS = tests/unit/run $(script_tests)
TEST_EXTENSIONS = .sh
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(tap_driver)
SH_LOG_DRIVER = $(tap_driver)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SC_BUILD='$(abs_top_builddir)' SC_SOURCE='$(abs_top_srcdir)';

# Against the real Chromium and Firefox, which `make check` does not need. ONLY=WORD picks tests.
playwright = playwright/node_modules/playwright-core
$(playwright):
	npm install --prefix playwright --no-save --no-audit --no-fund --ignore-scripts \
	    playwright-core@1.66.1
check-browser: splaycache$(EXEEXT) $(playwright)
	NODE_PATH=$(abs_builddir)/playwright/node_modules \
		node $(srcdir)/tests/browser/live.mjs $(abs_builddir)/splaycache$(EXEEXT) $(ONLY)

# Against the real nginx, Apache and HAProxy, likewise.
check-servers: splaycache$(EXEEXT)
	SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/servers/logs.sh
	SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/servers/proxy-cache.sh
# The manual's recipe for CI, with Playwright from npm and the same Chromium.
check-recipe: splaycache$(EXEEXT) $(playwright)
	node $(srcdir)/tests/browser/recipe.mjs splaycache$(EXEEXT) playwright

# Everything again under ThreadSanitizer, in threads/. Its address-space layout does not suit newer
# kernels' randomising, which setarch turns off.
thread_flags = -O1 -g1 -fsanitize=thread
thread_wraps = -Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait
check-threads:
	test -f threads/Makefile || { $(MKDIR_P) threads && cd threads && \
	  setarch -R $(abs_top_srcdir)/configure --quiet --disable-shared CC='$(CC)' CFLAGS='$(thread_flags)'; }
	$(CC) $(FILTER_CFLAGS) $(thread_flags) -c -o threads/locks.o $(srcdir)/tests/threads/glib-locks.c
	$(MAKE) -C threads splaycache$(EXEEXT) tests/unit/run$(EXEEXT) LDFLAGS='-Wl,locks.o $(thread_wraps)'
	SC_BUILD='$(abs_top_builddir)/threads' setarch -R bash $(srcdir)/tests/threads/run.sh

# The unit tests, built for arm64 in arm64/ and run under QEMU.
check-arm64:
	$(MKDIR_P) arm64 && cd arm64 && bash $(abs_top_srcdir)/tests/arm64/run.sh

format:
	cd $(srcdir) && find filter cache src tests docs -name '*.[ch]' ! -path 'tests/fixtures/*' \
	  -exec clang-format -i {} +

# The lines that `make check` runs, from a second build in coverage/. Needs gcovr.
coverage:
	test -f coverage/Makefile || { $(MKDIR_P) coverage && cd coverage && \
	  $(abs_top_srcdir)/configure --quiet CFLAGS='-O1 --coverage -fprofile-update=atomic'; }
	find coverage -name '*.gcda' -delete
	$(MAKE) -C coverage check
	cd coverage && gcovr . --root $(abs_top_srcdir) --filter '$(abs_top_srcdir)/(filter|cache|src)/' \
	  --print-summary --html-details index.html && echo "see $$PWD/index.html"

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
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.c src/web/link.c
tests_fuzz_fuzz_LDADD = $(app_libs)
tests_fuzz_fuzz_LDFLAGS = -fsanitize=fuzzer
EXTRA_tests_fuzz_fuzz_DEPENDENCIES = libapp.a
fuzz_flags = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
fuzz-targets:
	test -f fuzz/Makefile || { $(MKDIR_P) fuzz && cd fuzz && \
	  $(abs_top_srcdir)/configure --quiet --disable-shared CC=clang CFLAGS='$(fuzz_flags)'; }
	$(MAKE) -C fuzz tests/fuzz/fuzz$(EXEEXT)
check-fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh --brief
fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh
