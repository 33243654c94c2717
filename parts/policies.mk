libapp_a_SOURCES += \
	cache/policy/fifo.c \
	cache/policy/lru.c \
	cache/policy/policy.c cache/policy/policy.h \
	cache/policy/queue.c cache/policy/queue.h
