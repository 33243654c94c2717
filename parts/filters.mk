libfilter_la_SOURCES += \
	filter/batch.c filter/batch.h \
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
	filter/storage.c filter/storage.h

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
