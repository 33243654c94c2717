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
include_HEADERS += cache/policy/splaycache-policy.h
EXTRA_DIST += cache/policy/splaycache-policy.pc.in
lint_includes += -I$(abs_top_srcdir)/cache/policy

install-data-local: install-policy-pkgconfig
uninstall-local: uninstall-policy-pkgconfig
.PHONY: install-policy-pkgconfig uninstall-policy-pkgconfig
install-policy-pkgconfig:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)'
	sed -e 's|@includedir[@]|$(includedir)|' -e 's|@VERSION[@]|$(VERSION)|' \
	  $(srcdir)/cache/policy/splaycache-policy.pc.in >'$(DESTDIR)$(pkgconfigdir)/splaycache-policy.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/splaycache-policy.pc'
uninstall-policy-pkgconfig:
	rm -f '$(DESTDIR)$(pkgconfigdir)/splaycache-policy.pc'

script_tests += tests/scenario/plugin.sh tests/scenario/policies.sh

tests_unit_run_SOURCES += \
	tests/unit/curve.c \
	tests/unit/policy_laws.c \
	tests/unit/policy_lists.c \
	tests/unit/policy_rig.c tests/unit/policy_rig.h \
	tests/unit/policy_scores.c
