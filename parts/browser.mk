libapp_a_SOURCES += \
	cache/http/browser.c \
	cache/http/date.c cache/http/date.h \
	cache/http/exchange.c \
	cache/http/freshness.c cache/http/freshness.h \
	cache/http/headers.c cache/http/headers.h \
	cache/http/profile.c cache/http/profile.h \
	cache/http/range.c cache/http/range.h \
	cache/http/stored.c cache/http/stored.h \
	cache/http/wishes.c cache/http/wishes.h

libapp_a_SOURCES += \
	src/cli/revisit.c \
	src/report/advice.c src/report/advice.h \
	src/report/revisit.c src/report/revisit.h \
	src/report/revisit_print.c \
	src/trace/har.c src/trace/har.h \
	src/trace/har_cache.c \
	src/trace/har_site.c

resources += data/demo.har
tests_unit_run_SOURCES += tests/unit/http.c
script_tests += tests/scenario/browser.sh tests/scenario/har.sh tests/scenario/revisit.sh
EXTRA_DIST += tests/scenario/har-lib.sh tests/browser

# Against the real Chromium, which `make check` does not need.
check-browser: splaycache$(EXEEXT)
	node $(srcdir)/tests/browser/live.mjs $(abs_builddir)/splaycache$(EXEEXT)
.PHONY: check-browser
