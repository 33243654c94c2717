ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(FILTER_CFLAGS) $(DEPS_CFLAGS)
# Contraction stays off so that seeded runs give the same figures on every processor.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-semantic-interposition
ARFLAGS = cr

# Files are found, not listed, so adding one needs no change here. This takes GNU make.
# $(call find,FOLDERS,PATTERN) gives those that match, at any depth, named from the top folder.
find = $(sort $(shell cd $(srcdir) && find $(1) -type f -name '$(2)'))
objects_of = $(patsubst %.c,%.$(OBJEXT),$(1))

top_documents = README.md CHANGELOG.md CONTRIBUTING.md LICENSE
CLEANFILES = $(EXTRA_PROGRAMS) resources.c resources.xml splaycache.1 completion/splaycache
EXTRA_DIST = \
	$(pkgconfig_templates) \
	$(app_sources) \
	$(call find,cache src tests/unit,*.h) \
	$(resources) \
	$(unit_sources) \
	$(top_documents) \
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
	tests/loopback-only \
	tests/servers \
	tests/fuzz/run.sh \
	tests/scenario \
	tests/threads \
	tests/screen \
	tests/web

# A folder above is copied from the build folder too, where `make check` leaves its logs.
dist-hook:
	cd $(distdir)/tests && rm -f scenario/*.log scenario/*.trs screen/*.log screen/*.trs
	if test -f splaycache.html; then $(MKDIR_P) $(distdir)/prebuilt && \
	  cp splaycache.html $(distdir)/prebuilt; fi

.PHONY: bench bench-programs check-arm64 check-browser check-fuzz check-recipe check-servers \
	check-threads coverage deb format found-folders fuzz fuzz-targets print-lint-flags web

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
if OWN_MURMURHASH
libfilter_la_SOURCES += filter/fallback/murmurhash.c filter/fallback/murmurhash.h
AM_CPPFLAGS += -I$(top_srcdir)/filter/fallback
endif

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
EXTRA_splaycache_DEPENDENCIES = $(app_objects) libfilter.la

# All but main(), shared with the tests. These are linked as objects, not as an archive, since
# nothing refers to the one that registers data/.
app_sources := $(filter-out src/main.c src/manual/% src/web/%,$(call find,cache src,*.c))
app_objects = $(call objects_of,$(app_sources) resources.c)
app_libs = $(app_objects) libfilter.la $(DEPS_LIBS)

# data/ is built into the program.
resources := $(call find,data,*)
resources.c: $(resources) Makefile
	$(AM_V_GEN){ echo '<gresources><gresource prefix="/splaycache">'; \
	  for file in $(resources); do echo "<file compressed=\"true\">$${file#data/}</file>"; done; \
	  echo '</gresource></gresources>'; } >resources.xml
	$(AM_V_at)$(GLIB_COMPILE_RESOURCES) --sourcedir=$(srcdir)/data --generate-source \
	  --c-name=sc_data --target=$@ resources.xml

## The web page, which needs Emscripten. Once built, it is installed, and `make dist` puts it in the
## tarball's prebuilt/, so that whoever builds from there has it too.

all-local:
	@if test -f $(srcdir)/prebuilt/splaycache.html && test ! -f splaycache.html; then \
	  cat $(srcdir)/prebuilt/splaycache.html >splaycache.html; fi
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
EXTRA_src_manual_manual_DEPENDENCIES = $(app_objects) libfilter.la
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
	    -e 's|[@]murmurhash@|$(MURMURHASH)|' \
	    $(srcdir)/$$template >"$$file" && chmod 644 "$$file" || exit 1; \
	done
	$(INSTALL_DATA) $(addprefix $(srcdir)/,$(top_documents)) '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/docs/*.md $(srcdir)/docs/*.png '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) $(srcdir)/docs/examples/* '$(DESTDIR)$(docdir)/docs/examples'
	if test -f splaycache.html; then $(MKDIR_P) '$(DESTDIR)$(pkgdatadir)' && \
	  $(INSTALL_DATA) splaycache.html '$(DESTDIR)$(pkgdatadir)'; fi
uninstall-local:
	rm -f '$(DESTDIR)$(pkgdatadir)/splaycache.html'
	for template in $(pkgconfig_templates); do \
	  rm -f '$(DESTDIR)$(pkgconfigdir)'/`basename $$template .in`; \
	done
	rm -rf $(foreach name,docs $(top_documents),'$(DESTDIR)$(docdir)/$(name)')

# The package is built from the tarball, in deb/.
deb: dist
	rm -rf deb && $(MKDIR_P) deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && MAKEFLAGS= DEB_BUILD_OPTIONS="nocheck terse noautodbgsym $$DEB_BUILD_OPTIONS" \
	  dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck
	@ls $(abs_builddir)/deb/*.deb

## Tests, which all speak TAP

check_PROGRAMS = tests/unit/run
unit_sources := $(call find,tests/unit,*.c)
unit_objects = $(call objects_of,$(filter-out %/harness.c,$(unit_sources)))
tests_unit_run_SOURCES = tests/unit/harness.c
tests_unit_run_LDADD = $(unit_objects) $(app_libs) $(CUNIT_LIBS)
EXTRA_tests_unit_run_DEPENDENCIES = $(unit_objects) $(app_objects) libfilter.la

# A script whose name ends in "lib.sh" only holds functions for the others.
script_tests := $(filter-out %lib.sh,$(call find,tests/screen,*.sh) $(call find,tests/scenario,*.sh))

# Automake tracks the headers of the files that it is told about, and these lines do it for the rest.
found_objects = $(app_objects) $(unit_objects)
found_headers = $(foreach object,$(found_objects), \
	$(patsubst ./%,%,$(dir $(object)))$(DEPDIR)/$(notdir $(object:.$(OBJEXT)=.Po)))
-include $(wildcard $(found_headers))
$(found_objects): | found-folders
found-folders:
	@$(MKDIR_P) $(sort $(dir $(found_headers)))
MOSTLYCLEANFILES = $(found_objects) $(found_headers)

TESTS = tests/unit/run $(SCRIPT_TESTS)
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
		$(srcdir)/tests/loopback-only node $(srcdir)/tests/browser/live.mjs $(abs_builddir)/splaycache$(EXEEXT) $(ONLY)

# Against the real nginx, Apache and HAProxy, likewise.
check-servers: splaycache$(EXEEXT)
	SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/servers/logs.sh
	SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/servers/proxy-cache.sh
	SC_BUILD='$(abs_top_builddir)' bash $(srcdir)/tests/servers/blocks.sh
# `record`, `live` and the manual's recipe for CI, with Chromium, nginx, Xvfb and Vite from npm.
vite = vite/node_modules/.bin/vite
$(vite):
	npm install --prefix vite --no-save --no-audit --no-fund --ignore-scripts vite@5.4.21
check-recipe: splaycache$(EXEEXT) $(vite)
	SC_BUILD='$(abs_top_builddir)' VITE='$(abs_builddir)/$(vite)' \
		bash $(srcdir)/tests/servers/browser.sh $(ONLY)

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
EXTRA_tests_fuzz_fuzz_DEPENDENCIES = $(app_objects) libfilter.la
fuzz_flags = -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
fuzz-targets:
	test -f fuzz/Makefile || { $(MKDIR_P) fuzz && cd fuzz && \
	  $(abs_top_srcdir)/configure --quiet --disable-shared CC=clang CFLAGS='$(fuzz_flags)'; }
	$(MAKE) -C fuzz tests/fuzz/fuzz$(EXEEXT)
check-fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh --brief
fuzz: fuzz-targets splaycache$(EXEEXT)
	cd fuzz && SC_BUILD='$(abs_top_builddir)' bash $(abs_top_srcdir)/tests/fuzz/run.sh
