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
