AM_CPPFLAGS += -include $(top_srcdir)/parts/pending.h
EXTRA_DIST += parts/pending.h

libapp_a_SOURCES += \
	cache/batch.c \
	cache/blocklist.h \
	cache/cache.c cache/cache.h \
	cache/copy.c \
	cache/counters.c cache/counters.h \
	cache/doorkeeper.c cache/doorkeeper.h \
	cache/event.c cache/event.h \
	cache/excerpt.h \
	cache/gate.c cache/gate.h \
	cache/http/browser.h cache/http/exchange.h \
	cache/idmap.c cache/idmap.h \
	cache/key.c cache/key.h \
	cache/pipeline.c cache/private.h cache/request.h \
	cache/pool.c cache/pool.h cache/prefetch.h \
	cache/scout.c cache/scout.h \
	cache/simulation.c cache/simulation.h \
	cache/splay.c cache/splay.h \
	cache/store.c cache/store.h \
	cache/urls.c cache/urls.h \
	src/cli/args.c src/cli/args.h src/cli/command.h \
	src/cli/commands.c src/cli/commands.h \
	src/cli/help.c src/cli/help.h \
	src/cli/replay.c src/cli/replay.h \
	src/cli/settings.c src/cli/settings.h \
	src/cli/topics.c \
	src/report/events.c src/report/events.h \
	src/report/summary.c src/report/summary.h \
	src/trace/catalog.c \
	src/trace/reader.h \
	src/trace/recording.c src/trace/recording.h \
	src/trace/stream.c src/trace/stream.h \
	src/util/csv.c src/util/csv.h \
	src/util/fatal.c src/util/fatal.h \
	src/util/json.c src/util/json.h \
	src/util/output.c src/util/output.h \
	src/util/progress.c src/util/progress.h \
	src/util/text.c src/util/text.h \
	src/util/units.c src/util/units.h

tests_unit_run_SOURCES += \
	tests/unit/engine.c \
	tests/unit/keys.c \
	tests/unit/splay.c \
	tests/unit/text.c

script_tests += tests/scenario/replay.sh

EXTRA_DIST += tests/bench/run.sh
.PHONY: bench bench-programs
bench-programs: splaycache$(EXEEXT) tests/bench/filter$(EXEEXT)
bench: bench-programs
	@SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/bench/run.sh

# The fuzz targets need everything built again by clang, which happens in fuzz/.
EXTRA_PROGRAMS += tests/fuzz/fuzz
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.c
tests_fuzz_fuzz_LDADD = $(app_libs)
tests_fuzz_fuzz_LDFLAGS = -fsanitize=fuzzer
EXTRA_tests_fuzz_fuzz_DEPENDENCIES = libapp.a
EXTRA_DIST += tests/fuzz/run.sh
fuzz_flags = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
.PHONY: fuzz fuzz-targets
fuzz-targets:
	test -f fuzz/Makefile || { $(MKDIR_P) fuzz && cd fuzz && \
	  $(abs_top_srcdir)/configure --quiet --disable-shared CC=clang CFLAGS='$(fuzz_flags)'; }
	$(MAKE) -C fuzz tests/fuzz/fuzz$(EXEEXT)
fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh

script_tests += \
	tests/scenario/docs.sh \
	tests/scenario/interface.sh \
	tests/scenario/limits.sh \
	tests/scenario/writes.sh

# The man page and the completion are written from the table of commands.
noinst_PROGRAMS = src/manual/manual
src_manual_manual_SOURCES = \
	src/manual/completion.c src/manual/main.c src/manual/manual.h src/manual/roff.c
src_manual_manual_LDADD = $(app_libs)
EXTRA_src_manual_manual_DEPENDENCIES = libapp.a
nodist_man_MANS = splaycache.1
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = completion/splaycache
EXTRA_DIST += src/manual/completion.bash
CLEANFILES += splaycache.1 completion/splaycache
splaycache.1: docs/splaycache.1.in src/manual/manual$(EXEEXT)
	$(AM_V_GEN)src/manual/manual roff <$(srcdir)/docs/splaycache.1.in >$@.new && mv $@.new $@
completion/splaycache: src/manual/completion.bash src/manual/manual$(EXEEXT)
	@$(MKDIR_P) completion
	$(AM_V_GEN)src/manual/manual completion <$(srcdir)/src/manual/completion.bash >$@.new && mv $@.new $@

# The manual keeps its folders, so that its links work where it is installed.
install-data-local: install-manual
uninstall-local: uninstall-manual
.PHONY: install-manual uninstall-manual
install-manual:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/docs/examples'
	$(INSTALL_DATA) $(srcdir)/README.md $(srcdir)/LICENSE '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/docs/examples/* '$(DESTDIR)$(docdir)/docs/examples'
uninstall-manual:
	rm -rf '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(docdir)/README.md' '$(DESTDIR)$(docdir)/LICENSE'

# The package is built from the tarball, in deb/.
EXTRA_DIST += debian
.PHONY: deb
deb: dist
	rm -rf deb && $(MKDIR_P) deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && MAKEFLAGS= DEB_BUILD_OPTIONS='nocheck terse noautodbgsym' \
	  dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck
	@ls $(abs_builddir)/deb/*.deb
