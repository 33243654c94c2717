ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir) $(FILTER_CFLAGS) $(DEPS_CFLAGS)
# Contraction stays off so that seeded runs give the same figures on every processor.
AM_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off -fno-semantic-interposition

ARFLAGS = cr

bin_PROGRAMS = splaycache
noinst_LTLIBRARIES = libfilter.la
noinst_LIBRARIES = libapp.a
EXTRA_PROGRAMS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE quickstart docs tests/scenario/lib.sh $(script_tests)

splaycache_SOURCES = src/main.c
splaycache_LDADD = $(app_libs)
app_libs = $(libapp_a_OBJECTS) libfilter.la $(DEPS_LIBS)
EXTRA_splaycache_DEPENDENCIES = libapp.a

libfilter_la_LIBADD = $(FILTER_LIBS) -lm
libfilter_la_SOURCES =
libapp_a_SOURCES =

# data/ is built into the program.
resources =
EXTRA_DIST += $(resources)
nodist_libapp_a_SOURCES = resources.c
CLEANFILES += resources.c resources.xml
resources.c: $(resources) Makefile
	$(AM_V_GEN){ echo '<gresources><gresource prefix="/splaycache">'; \
	  for file in $(resources); do echo "<file compressed=\"true\">$${file#data/}</file>"; done; \
	  echo '</gresource></gresources>'; } >resources.xml
	$(AM_V_at)$(GLIB_COMPILE_RESOURCES) --sourcedir=$(srcdir)/data --generate-source \
	  --c-name=sc_data --target=$@ resources.xml

# Every test program speaks TAP.
check_PROGRAMS = tests/unit/run
tests_unit_run_SOURCES = tests/unit/harness.c tests/unit/harness.h
tests_unit_run_LDADD = $(app_libs) $(CUNIT_LIBS)
EXTRA_tests_unit_run_DEPENDENCIES = libapp.a
script_tests =
TESTS = tests/unit/run $(script_tests)
TEST_EXTENSIONS = .sh
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(tap_driver)
SH_LOG_DRIVER = $(tap_driver)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SC_BUILD='$(abs_top_builddir)' SC_SOURCE='$(abs_top_srcdir)';

.PHONY: print-lint-flags
print-lint-flags:
	@echo -std=c11 -D_GNU_SOURCE -I$(abs_top_srcdir) -I$(abs_top_builddir) $(lint_includes) \
	  `echo $(FILTER_CFLAGS) $(DEPS_CFLAGS) | sed 's/-I/-isystem/g'`
lint_includes =

include parts/core.mk
include parts/filters.mk
include parts/readers.mk
include parts/policies.mk
include parts/compare.mk
include parts/browser.mk
include parts/screen.mk
include parts/classroom.mk
