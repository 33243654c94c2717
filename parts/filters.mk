libfilter_la_SOURCES += \
	filter/bloom.c filter/bloom.h \
	filter/counting.c filter/counting.h \
	filter/error.c filter/error.h \
	filter/hash.c filter/hash.h \
	filter/memory.c filter/memory.h \
	filter/random.h \
	filter/shape.c filter/shape.h
