libfilter_la_SOURCES += \
	filter/batch.c \
	filter/bloom.c filter/bloom.h \
	filter/concurrent.c filter/concurrent.h \
	filter/container.c filter/container.h \
	filter/counting.c filter/counting.h \
	filter/error.c filter/error.h \
	filter/field.c filter/field.h \
	filter/hash.c filter/hash.h \
	filter/iblt.c filter/iblt.h \
	filter/iblt-cell.c filter/iblt-cell.h \
	filter/iblt-file.c \
	filter/item.c filter/item.h \
	filter/memory.c filter/memory.h \
	filter/random.h \
	filter/scalable.c filter/scalable.h \
	filter/scalable-file.c \
	filter/shape.c filter/shape.h \
	filter/storage.c filter/storage.h \
	filter/vector.c filter/vector.h

libapp_a_SOURCES += \
	cache/blocklist.c \
	cache/blocklist-line.c cache/blocklist-line.h \
	src/cli/digest.c src/cli/digest.h \
	src/cli/filter.c src/cli/filter.h \
	src/cli/filter-info.c \
	src/cli/filter-size.c \
	src/cli/iblt.c \
	src/cli/iblt-text.c src/cli/iblt-text.h \
	src/cli/items.c src/cli/items.h \
	src/cli/datafile.c src/cli/datafile.h

# The installed library is filter/ again, with only the functions of its header exported. Whoever
# adds one raises the version to current+1:0:age+1; none is ever changed or taken away.
lib_LTLIBRARIES = libsplaycache-filter.la
include_HEADERS = filter/splaycache-filter.h
libsplaycache_filter_la_SOURCES =
libsplaycache_filter_la_LIBADD = libfilter.la
libsplaycache_filter_la_LDFLAGS = -version-info 1:0:0 -pthread -no-undefined \
	-export-symbols $(srcdir)/filter/splaycache-filter.sym
EXTRA_libsplaycache_filter_la_DEPENDENCIES = filter/splaycache-filter.sym
EXTRA_DIST += filter/splaycache-filter.sym filter/splaycache-filter.pc.in

# Written while installing, since `make install prefix=DIR` may be the first to name the folders.
install-data-local: install-pkgconfig
uninstall-local: uninstall-pkgconfig
.PHONY: install-pkgconfig uninstall-pkgconfig
install-pkgconfig:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)'
	sed -e 's|[@]prefix@|$(prefix)|' -e 's|[@]libdir@|$(libdir)|' \
	  -e 's|[@]includedir@|$(includedir)|' -e 's|[@]version@|$(VERSION)|' \
	  $(srcdir)/filter/splaycache-filter.pc.in >'$(DESTDIR)$(pkgconfigdir)/splaycache-filter.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/splaycache-filter.pc'
uninstall-pkgconfig:
	rm -f '$(DESTDIR)$(pkgconfigdir)/splaycache-filter.pc'

tests_unit_run_SOURCES += \
	tests/unit/blocklist.c \
	tests/unit/bloom.c \
	tests/unit/filter-files.c \
	tests/unit/filter-threads.c \
	tests/unit/hash.c \
	tests/unit/iblt.c \
	tests/unit/numbered.h \
	tests/unit/scalable.c

script_tests += \
	tests/scenario/blocklist.sh \
	tests/scenario/filter.sh \
	tests/scenario/filter-files.sh \
	tests/scenario/iblt.sh \
	tests/scenario/library.sh

EXTRA_DIST += tests/fixtures/formats tests/scenario/outside.c
lint_includes += -idirafter $(abs_top_srcdir)/filter

EXTRA_PROGRAMS += tests/bench/filter
tests_bench_filter_SOURCES = tests/bench/filter.c
tests_bench_filter_CPPFLAGS = $(AM_CPPFLAGS) $(BLOOM_CFLAGS)
tests_bench_filter_LDADD = libfilter.la $(BLOOM_LIBS)

# The code that runs on threads, built again under ThreadSanitizer; the rest comes from libapp.a.
# Its address-space layout does not suit newer kernels' randomising, which setarch turns off.
thread_sources = $(srcdir)/filter/*.c $(srcdir)/src/cli/filter.c $(srcdir)/src/cli/items.c
thread_compile = $(CC) $(AM_CPPFLAGS) $(AM_CFLAGS) -g -O1 -fsanitize=thread
thread_libs = libapp.a $(FILTER_LIBS) $(DEPS_LIBS) -lm
.PHONY: check-threads
check-threads: libapp.a
	@$(MKDIR_P) threads
	@$(thread_compile) -r -nostdlib -o threads/code.o $(thread_sources)
	@$(thread_compile) -o threads/splaycache $(srcdir)/src/main.c threads/code.o $(thread_libs)
	@$(thread_compile) -o threads/unit $(srcdir)/tests/unit/harness.c \
	  $(srcdir)/tests/unit/filter-threads.c threads/code.o $(thread_libs) $(CUNIT_LIBS)
	@SC_BUILD='$(abs_top_builddir)/threads' setarch -R bash $(srcdir)/tests/scenario/threads.sh
CLEANFILES += threads/code.o threads/splaycache threads/unit
EXTRA_DIST += tests/scenario/threads.sh
