libapp_a_SOURCES += \
	cache/curve.c cache/curve.h \
	cache/distance.c cache/distance.h \
	cache/ledger.c cache/ledger.h \
	cache/policy/arc.c \
	cache/policy/chromium.c \
	cache/policy/clock.c \
	cache/policy/deepest.c \
	cache/policy/fifo.c \
	cache/policy/firefox.c \
	cache/policy/gaps.c cache/policy/gaps.h \
	cache/policy/gdsf.c \
	cache/policy/heap.c cache/policy/heap.h \
	cache/policy/heights.c cache/policy/heights.h \
	cache/policy/lfu.c \
	cache/policy/lirs.c \
	cache/policy/lru.c \
	cache/policy/opt.c \
	cache/policy/plugin.c cache/policy/plugin.h \
	cache/policy/policy.c cache/policy/policy.h \
	cache/policy/queue.c cache/policy/queue.h \
	cache/policy/random.c \
	cache/policy/s3fifo.c \
	cache/policy/segment.c cache/policy/segment.h \
	cache/policy/sieve.c \
	cache/policy/sketch.c cache/policy/sketch.h \
	cache/policy/skyline.c cache/policy/skyline.h \
	cache/policy/slru.c \
	cache/policy/twoq.c \
	cache/policy/wtinylfu.c

# What a plug-in is built against.
plugin_includedir = $(includedir)
plugin_include_HEADERS = cache/policy/splaycache-policy.h
plugin_pkgconfigdir = $(pkgconfigdir)
plugin_pkgconfig_DATA = splaycache-policy.pc
EXTRA_DIST += cache/policy/splaycache-policy.pc.in
CLEANFILES += splaycache-policy.pc
lint_includes += -I$(abs_top_srcdir)/cache/policy

# Made every time, as `make install prefix=...` may give it another prefix.
.PHONY: splaycache-policy.pc
splaycache-policy.pc:
	$(AM_V_GEN)rm -f $@ && sed -e 's|@includedir[@]|$(includedir)|' -e 's|@VERSION[@]|$(VERSION)|' \
	  $(srcdir)/cache/policy/splaycache-policy.pc.in >$@

tests_unit_run_SOURCES += \
	tests/unit/curve.c \
	tests/unit/policy_laws.c \
	tests/unit/policy_lists.c \
	tests/unit/policy_rig.c tests/unit/policy_rig.h \
	tests/unit/policy_scores.c
